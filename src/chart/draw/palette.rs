//! Reduces a picture to a palette, which makes its PNG a third of the size.

use super::ink::Ink;

pub struct Indexed {
    /// Red, green and blue for each colour.
    pub palette: Vec<u8>,
    pub pixels: Vec<u8>,
}

/// A stretch of one colour. Most of a map is long ones.
struct Run {
    colour: [u8; 4],
    length: usize,
}

/// Colours that agree in their top five bits, and so are drawn as one.
struct Shade {
    bin: usize,
    colour: [i64; 3],
    pixels: i64,
    /// The nearest colour of the palette so far, and the square of its distance.
    nearest: u8,
    distance: i64,
}

const BINS: usize = 1 << 15;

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
    let mut shades = shades(&runs);
    let commonest = shades.iter().max_by_key(|shade| shade.pixels);
    let (mut palette, mut worst) = (Vec::new(), commonest.map(|shade| shade.colour));
    for index in 0..colours {
        let ink = kept.get(usize::from(index));
        let ink = ink.map(|ink| [ink.0, ink.1, ink.2].map(i64::from));
        let Some(colour) = ink.or(worst) else { break };
        palette.extend(colour.map(|part| part as u8));
        worst = serve(&mut shades, index, colour);
    }

    let indices = &mut [0; BINS];
    for shade in &shades {
        indices[shade.bin] = shade.nearest;
    }
    let mut pixels = vec![0; rgba.len() / 4];
    let (canvas, mut done) = (pixels.as_mut_slice(), 0);
    for run in &runs {
        let index = indices[run.bin()];
        // Each pixel of a smooth edge is a run to itself.
        match run.length {
            1 => canvas[done] = index,
            length => canvas[done..done + length].fill(index),
        }
        done += run.length;
    }
    Indexed { palette, pixels }
}

impl Run {
    fn bin(&self) -> usize {
        let [red, green, blue, _] = self.colour;
        (red as usize >> 3) << 10 | (green as usize >> 3) << 5 | blue as usize >> 3
    }
}

fn runs(rgba: &[u8]) -> Vec<Run> {
    let mut rest = rgba.as_chunks::<4>().0;
    let mut runs = Vec::new();
    while let [colour @ [red, green, blue, _], ..] = *rest {
        let before = rest.len();
        while let [[r, g, b, _], ref after @ ..] = *rest
            && (r == red && g == green && b == blue)
        {
            rest = after;
        }
        let length = before - rest.len();
        runs.push(Run { colour, length });
    }
    runs
}

fn smooth(runs: &mut Vec<Run>, grain: u8) {
    const LONGEST_SPECK: usize = 12;
    runs.dedup_by(|speck, run| {
        let is_lost = speck.length <= LONGEST_SPECK
            && (0..3).all(|n| run.colour[n].abs_diff(speck.colour[n]) <= grain);
        if is_lost {
            run.length += speck.length;
        }
        is_lost
    });
}

/// The mean colour of each bin that is used.
fn shades(runs: &[Run]) -> Vec<Shade> {
    let mut sums = vec![[0_i64; 4]; BINS];
    let (sums, mut used) = (sums.as_mut_slice(), Vec::new());
    for run in runs {
        let (bin, length) = (run.bin(), run.length as i64);
        let [red, green, blue, pixels] = &mut sums[bin];
        if *pixels == 0 {
            used.push(bin);
        }
        *red += run.colour[0] as i64 * length;
        *green += run.colour[1] as i64 * length;
        *blue += run.colour[2] as i64 * length;
        *pixels += length;
    }
    used.sort_unstable();
    let shade = |bin: usize| {
        let [red, green, blue, pixels] = sums[bin];
        Shade {
            bin,
            colour: [red, green, blue].map(|sum| (sum + pixels / 2) / pixels),
            pixels,
            nearest: 0,
            distance: i64::MAX,
        }
    };
    used.into_iter().map(shade).collect()
}

/// Offers every shade a new colour of the palette, and gives the one that is then worst served.
fn serve(shades: &mut [Shade], index: u8, [red, green, blue]: [i64; 3]) -> Option<[i64; 3]> {
    let (mut worst, mut greatest) = (None, 0);
    for shade in shades {
        let [r, g, b] = shade.colour;
        let distance = (r - red) * (r - red) + (g - green) * (g - green) + (b - blue) * (b - blue);
        if distance < shade.distance {
            (shade.nearest, shade.distance) = (index, distance);
        }
        if shade.pixels * shade.distance >= greatest {
            (worst, greatest) = (Some(shade.colour), shade.pixels * shade.distance);
        }
    }
    worst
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
