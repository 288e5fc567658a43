//! Looping GIFs with one palette, in which a frame holds only the pixels that changed.

use anyhow::{Context, Result, ensure};
use color_quant::NeuQuant;

type Rgba = [u8; 4];

/// The index that leaves a pixel as it was.
const KEEP: u8 = 255;
/// A changing pixel is drawn again once a channel has moved by more than this.
const TOLERANCE: u8 = 7;
/// About how many pixels the palette is trained on.
const SAMPLES: usize = 80_000;

pub fn encode(size: [u32; 2], frames: &[Vec<u8>], fps: f32) -> Result<Vec<u8>> {
    let [width, height] = size.map(|side| u16::try_from(side).context("a GIF is at most 65535 pixels a side"));
    let (width, height, area) = (width?, height?, size[0] as usize * size[1] as usize);
    ensure!(area > 0 && !frames.is_empty(), "an animation needs at least one frame and one pixel");
    ensure!(frames.iter().all(|frame| frame.len() == 4 * area), "a frame is not {width} by {height} pixels");
    ensure!(fps > 0.0, "the frame rate must be above 0, not {fps}");
    let frames: Vec<&[Rgba]> = frames.iter().map(|frame| frame.as_chunks().0).collect();

    let palette = train(&frames);
    let mut nearest = vec![KEEP; 1 << 18];
    let mut index_of = |[r, g, b, _]: Rgba| {
        let known = &mut nearest[usize::from(r >> 2) << 12 | usize::from(g >> 2) << 6 | usize::from(b >> 2)];
        if *known == KEEP {
            *known = palette.index_of(&[r & !3 | 2, g & !3 | 2, b & !3 | 2, 255]) as u8;
        }
        *known
    };
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    // For each pixel, the colour that it was last drawn for and the index that it shows.
    let mut shown = vec![([0; 4], KEEP); area];
    let hundredths = |frame: usize| (frame as f32 * 100.0 / fps).round();
    for (number, frame) in crate::progress::bar("Encoding", frames.len()).wrap_iter(frames.iter()).enumerate() {
        let draw = |((&pixel, &last), (drawn_for, index)): ((&Rgba, &Rgba), &mut (Rgba, u8))| {
            // One that has come to rest is always put right, or fading things would leave ghosts.
            if number > 0 && (pixel == *drawn_for || pixel != last && alike(pixel, *drawn_for)) {
                return KEEP;
            }
            let before = *index;
            (*drawn_for, *index) = (pixel, index_of(pixel));
            if before == *index { KEEP } else { *index }
        };
        let indices: Vec<u8> = frame.iter().zip(frames[number.saturating_sub(1)]).zip(&mut shown).map(draw).collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(KEEP));
        // Browsers take a delay below 2 to mean 10.
        frame.delay = ((hundredths(number + 1) - hundredths(number)) as u16).max(2);
        frame.dispose = gif::DisposalMethod::Keep;
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}

fn alike(a: Rgba, b: Rgba) -> bool {
    (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= TOLERANCE)
}

/// Half the samples are of the first frame, and half of what moves, however small that is.
fn train(frames: &[&[Rgba]]) -> NeuQuant {
    let changes = || {
        let pairs = frames.windows(2).flat_map(|pair| pair[0].iter().zip(pair[1]));
        pairs.filter(|(before, after)| !alike(**before, **after)).map(|(_, after)| after)
    };
    let stride = |count: usize| (2 * count / SAMPLES) | 1;
    let still = frames[0].iter().step_by(stride(frames[0].len())).cycle().take(SAMPLES / 2);
    let samples = still.chain(changes().step_by(stride(changes().count())));
    NeuQuant::new(1, KEEP.into(), &samples.flat_map(|&[r, g, b, _]| [r, g, b, 255]).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use image::AnimationDecoder;

    use super::*;

    #[test]
    fn a_moving_square_decodes_to_its_frames_and_leaves_no_trail() {
        let pixel = |frame: u32, x: u32, y: u32| match x / 8 == frame && y < 8 {
            true => [250, 20, 20, 255],
            false => [20, 4 * y as u8, 200, 255],
        };
        let picture = |frame| (0..64 * 32).flat_map(|i| pixel(frame, i % 64, i / 64)).collect();
        let frames: Vec<Vec<u8>> = (0..8).map(picture).collect();
        let bytes = encode([64, 32], &frames, 25.0).unwrap();
        let decoder = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(bytes)).unwrap();
        let decoded = decoder.into_frames().collect_frames().unwrap();
        assert_eq!(decoded.len(), 8);
        for (decoded, frame) in decoded.iter().zip(&frames) {
            assert_eq!(decoded.delay().numer_denom_ms(), (40, 1));
            assert!(decoded.buffer().iter().zip(frame).all(|(a, b)| a.abs_diff(*b) < 16));
        }
        assert!(encode([64, 31], &frames, 25.0).is_err() && encode([64, 32], &[], 25.0).is_err());
    }
}
