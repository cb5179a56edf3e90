//! The format of weights.bin. Each weight is a count of `STEP`s: one signed byte, or `WIDE` and
//! a little-endian i16. `ZEROS` and a length byte stand for a run of unused weights.

/// Points per unit of weight.
pub const STEP: f32 = 64.0;
const WIDE: u8 = 0x80;
const ZEROS: u8 = 0x81;

pub fn pack(weights: &[i16]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let runs = weights.chunk_by(|&a, &b| a == 0 && b == 0);
    for run in runs.flat_map(|run| run.chunks(u8::MAX.into())) {
        match *run {
            [narrow @ -126..=127] => bytes.push(narrow as u8),
            [wide] => bytes.extend([WIDE].into_iter().chain(wide.to_le_bytes())),
            _ => bytes.extend([ZEROS, run.len() as u8]),
        }
    }
    bytes
}

pub fn unpack(mut bytes: &[u8], count: usize) -> Vec<i16> {
    let mut weights = vec![0; count];
    let mut next = 0;
    while let Some(weight) = weights.get_mut(next) {
        (*weight, next, bytes) = match *bytes {
            [ZEROS, length, ref rest @ ..] => (0, next + usize::from(length), rest),
            [WIDE, low, high, ref rest @ ..] => (i16::from_le_bytes([low, high]), next + 1, rest),
            [narrow, ref rest @ ..] => ((narrow as i8).into(), next + 1, rest),
            [] => break,
        };
    }
    weights
}

#[test]
fn weights_read_back_equal() {
    let weights: Vec<i16> = (-300..300).chain([0; 766]).chain([i16::MIN, 0, 0, i16::MAX]).collect();
    assert_eq!(unpack(&pack(&weights), weights.len()), weights);
}
