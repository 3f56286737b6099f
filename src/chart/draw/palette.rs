//! Reduces a picture to a palette, which makes its PNG a third of the size.

use super::ink::Ink;

pub struct Indexed {
    /// Red, green and blue for each colour.
    pub palette: Vec<u8>,
    pub pixels: Vec<u8>,
}

/// Colours that agree in their top five bits, and so are drawn as one.
struct Shade {
    bin: usize,
    colour: [i32; 3],
    weight: f64,
    /// The nearest colour of the palette so far, and the square of its distance.
    nearest: (u8, i32),
}

/// Starts from the inks that must be `kept`, then keeps adding the colour that
/// is worst served for its share of the picture. So flat washes stay true, and
/// the rest of the palette goes to smooth edges.
///
/// Specks that differ from their surroundings by no more than `grain` are lost.
pub fn reduce(rgba: &[u8], colours: u8, kept: &[Ink], grain: u8) -> Indexed {
    let mut runs = runs(rgba);
    if grain > 0 {
        smooth(&mut runs, grain);
    }
    let mut sums = vec![[0_u64; 4]; 1 << 15];
    for &([red, green, blue, _], length) in &runs {
        let (sum, length) = (&mut sums[bin(red, green, blue)], u64::from(length));
        sum[0] += u64::from(red) * length;
        sum[1] += u64::from(green) * length;
        sum[2] += u64::from(blue) * length;
        sum[3] += length;
    }
    let used = sums.iter().enumerate().filter(|(_, sum)| sum[3] > 0);
    let mut shades: Vec<Shade> = used
        .map(|(bin, &[red, green, blue, count])| Shade {
            bin,
            colour: [red, green, blue].map(|sum| ((sum + count / 2) / count) as i32),
            weight: count as f64,
            nearest: (0, 1 << 20),
        })
        .collect();

    let mut palette = Vec::new();
    for index in 0..colours {
        let need = |shade: &Shade| shade.weight * f64::from(shade.nearest.1);
        let worst = || {
            shades
                .iter()
                .max_by(|a, b| need(a).total_cmp(&need(b)))
                .map(|shade| shade.colour)
        };
        let ink = kept
            .get(usize::from(index))
            .map(|ink| [ink.0, ink.1, ink.2].map(i32::from));
        let Some([red, green, blue]) = ink.or_else(worst) else {
            break;
        };
        palette.extend([red as u8, green as u8, blue as u8]);
        for shade in &mut shades {
            let [r, g, b] = shade.colour;
            let distance =
                (r - red) * (r - red) + (g - green) * (g - green) + (b - blue) * (b - blue);
            if distance < shade.nearest.1 {
                shade.nearest = (index, distance);
            }
        }
    }

    let mut indices = vec![0; sums.len()];
    for shade in &shades {
        indices[shade.bin] = shade.nearest.0;
    }
    let (mut pixels, mut done) = (vec![0; rgba.len() / 4], 0);
    for ([red, green, blue, _], length) in runs {
        let end = done + length as usize;
        pixels[done..end].fill(indices[bin(red, green, blue)]);
        done = end;
    }
    Indexed { palette, pixels }
}

fn bin(red: u8, green: u8, blue: u8) -> usize {
    (red as usize >> 3) << 10 | (green as usize >> 3) << 5 | blue as usize >> 3
}

/// Each stretch of one colour, with its length. Most of a map is long stretches.
fn runs(rgba: &[u8]) -> Vec<([u8; 4], u32)> {
    let mut rest = rgba.as_chunks::<4>().0;
    let mut runs = Vec::new();
    while let [colour, ..] = *rest {
        let (before, bits) = (rest.len(), u32::from_ne_bytes(colour));
        while let [next, after @ ..] = rest
            && u32::from_ne_bytes(*next) == bits
        {
            rest = after;
        }
        runs.push((colour, (before - rest.len()) as u32));
    }
    runs
}

fn smooth(runs: &mut Vec<([u8; 4], u32)>, grain: u8) {
    const LONGEST_SPECK: u32 = 12;
    runs.dedup_by(|(speck, width), (colour, length)| {
        let is_lost =
            *width <= LONGEST_SPECK && (0..3).all(|n| colour[n].abs_diff(speck[n]) <= grain);
        if is_lost {
            *length += *width;
        }
        is_lost
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flat_colours_are_kept_exactly() {
        let colours = [
            [251, 247, 234, 255],
            [251, 247, 234, 255],
            [20, 63, 134, 255],
        ];
        let indexed = reduce(colours.as_flattened(), 2, &[], 0);
        assert_eq!(indexed.palette, [251, 247, 234, 20, 63, 134]);
        assert_eq!(indexed.pixels, [0, 0, 1]);
    }
}
