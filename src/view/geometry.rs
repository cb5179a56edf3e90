//! Points, sizes and rectangles, in columns and rows.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    pub fn moved(self, right: i32, down: i32) -> Point {
        Point::new(self.x + right, self.y + down)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub width: i32,
    pub height: i32,
}

impl Extent {
    pub const fn new(width: i32, height: i32) -> Extent {
        Extent { width, height }
    }

    pub fn holds(self, other: Extent) -> bool {
        self.width >= other.width && self.height >= other.height
    }

    pub fn at(self, corner: Point) -> Rect {
        Rect { x: corner.x, y: corner.y, width: self.width, height: self.height }
    }

    pub fn at_origin(self) -> Rect {
        self.at(Point::new(0, 0))
    }

    pub fn centred_in(self, outer: Rect) -> Rect {
        self.at(outer
            .corner()
            .moved((outer.width - self.width) / 2, (outer.height - self.height) / 2))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn corner(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The first column beyond it.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first row below it.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn extent(self) -> Extent {
        Extent::new(self.width, self.height)
    }

    pub fn row(self, down: i32) -> Rect {
        Rect { y: self.y + down, height: 1, ..self }
    }

    pub fn grown(self, sides: i32, ends: i32) -> Rect {
        Extent::new(self.width + 2 * sides, self.height + 2 * ends)
            .at(self.corner().moved(-sides, -ends))
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }
}
