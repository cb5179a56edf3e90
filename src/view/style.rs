//! Colours and emphasis, and which of them a terminal can show.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub colours: ColourSupport,
    pub charset: Charset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourSupport {
    None,
    Eight,
    /// xterm's 256 colours.
    Many,
    /// 256 colours, which the program can redefine and later restore.
    Redefinable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Ascii,
    /// Unicode, but no character that fills only a part of its cell.
    Cells,
    /// Half blocks too.
    Blocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// The terminal's own, which may be light or dark.
    Default,
    Index(u8),
}

/// An exact colour, and the palette index that is redefined to show it. The index is close to that colour
/// anyway, so a terminal that ignores the change, as Terminal.app does, still has the right hue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tint {
    pub index: u8,
    pub rgb: [u8; 3],
}

impl Tint {
    pub const fn new(index: u8, rgb: u32) -> Tint {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Tint { index, rgb: [red, green, blue] }
    }

    /// xterm's own colour for an index from 16: a cube of 6x6x6 colours, and then 24 greys.
    #[cfg(test)]
    pub fn standard(index: u8) -> Tint {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        if index >= 232 {
            return Tint { index, rgb: [8 + 10 * (index - 232); 3] };
        }
        let cube = usize::from(index - 16);
        Tint { index, rgb: [LEVELS[cube / 36], LEVELS[cube / 6 % 6], LEVELS[cube % 6]] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    None,
    Bold,
    Reverse,
    BoldReverse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub ink: Colour,
    pub paper: Colour,
    pub emphasis: Emphasis,
}

impl Style {
    pub const PLAIN: Style =
        Style { ink: Colour::Default, paper: Colour::Default, emphasis: Emphasis::None };

    pub const fn ink(ink: u8) -> Style {
        Style { ink: Colour::Index(ink), ..Style::PLAIN }
    }

    pub const fn on(ink: u8, paper: u8) -> Style {
        Style { paper: Colour::Index(paper), ..Style::ink(ink) }
    }

    pub const fn with(self, emphasis: Emphasis) -> Style {
        Style { emphasis, ..self }
    }

    pub const fn bold(self) -> Style {
        self.with(Emphasis::Bold)
    }
}
