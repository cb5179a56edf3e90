//! The format of the files in weights/. Most weights are 0, and most others are small.
//!
//! A file starts with a byte that gives its coarseness: its weights are multiples of 2 to that
//! power. Then come bits, lowest first. For each weight that is not 0 they hold how far it is from
//! the last such, its sign, and its size.

/// Weights are stored as whole multiples of this.
pub const STEP: f32 = 1.0 / 1024.0;
/// A weight's size is written with at least this many bits, since few would fit in less.
const LEAST_SIZE_BITS: u32 = 3;

/// Encodes the weights as a file, rounding each to a multiple of `STEP` times 2 to the power `coarseness`.
pub fn pack(weights: &[f32], coarseness: u8) -> Vec<u8> {
    let mut bits = Bits { bytes: vec![coarseness], at: 8 };
    let most = i16::MAX >> coarseness;
    let mut skipped = 0;
    for weight in weights {
        let multiple =
            ((weight / STEP / f32::from(1_u16 << coarseness)).round() as i16).clamp(-most, most);
        if multiple == 0 {
            skipped += 1;
            continue;
        }
        bits.write_number(skipped, 0);
        bits.write((multiple < 0).into(), 1);
        bits.write_number(u64::from(multiple.unsigned_abs()) - 1, LEAST_SIZE_BITS);
        skipped = 0;
    }
    bits.bytes
}

/// Decodes a file. Weights of 0 are never assigned, so the system need not supply memory pages for them.
pub fn unpack(bytes: &[u8], count: usize) -> Vec<i16> {
    let mut weights = vec![0; count];
    let Some(&coarseness) = bytes.first() else { return weights };
    // The padding lets `peek` take eight bytes from anywhere.
    let mut bits = Bits { bytes: [bytes, &[0; 8]].concat(), at: 8 };
    let mut next = 0;
    // No encoded number has 56 zero bits in a row, so a `peek` of 0 means the end of the data.
    while bits.peek() != 0 {
        next += bits.read_number(0) as usize;
        let sign = if bits.read(1) == 1 { -1 } else { 1 };
        weights[next] = (sign * (bits.read_number(LEAST_SIZE_BITS) as i16 + 1)) << coarseness;
        next += 1;
    }
    weights
}

struct Bits {
    bytes: Vec<u8>,
    /// The position in `bytes`, counted in bits.
    at: usize,
}

impl Bits {
    fn write(&mut self, value: u64, count: u32) {
        for bit in 0..count {
            self.bytes.resize(self.at / 8 + 1, 0);
            self.bytes[self.at / 8] |= ((value >> bit & 1) as u8) << (self.at % 8);
            self.at += 1;
        }
    }

    /// An exponential Golomb code: a 0 for each bit needed beyond `least_bits`, a 1, and the bits.
    fn write_number(&mut self, number: u64, least_bits: u32) {
        let shifted = number + (1 << least_bits);
        let extra_bits = shifted.ilog2() - least_bits;
        self.write(1 << extra_bits, extra_bits + 1);
        self.write(shifted, shifted.ilog2());
    }

    /// At least the next 56 bits.
    fn peek(&self) -> u64 {
        let word = self.bytes[self.at / 8..].first_chunk().expect("the bytes are padded");
        u64::from_le_bytes(*word) >> (self.at % 8)
    }

    fn read(&mut self, count: u32) -> u64 {
        let value = self.peek() % (1 << count);
        self.at += count as usize;
        value
    }

    fn read_number(&mut self, least_bits: u32) -> u64 {
        let extra_bits = self.peek().trailing_zeros();
        self.at += extra_bits as usize + 1;
        let count = least_bits + extra_bits;
        (1 << count) + self.read(count) - (1 << least_bits)
    }
}

#[test]
fn weights_read_back_rounded_to_their_coarseness() {
    let steps: Vec<i16> =
        (-300..300).chain([0; 70_000]).chain([-32_000, 0, 0, 32_000, 0]).collect();
    let weights: Vec<f32> = steps.iter().map(|&steps| f32::from(steps) * STEP).collect();
    assert_eq!(unpack(&pack(&weights, 0), steps.len()), steps);
    let coarse = unpack(&pack(&weights, 3), steps.len());
    assert!(
        coarse
            .iter()
            .zip(&steps)
            .all(|(coarse, exact)| coarse % 8 == 0 && (coarse - exact).abs() <= 4)
    );
}
