//! The soils over the texels that are being worked out.

use super::plane::{BLOCK, Plane, rows, runs};
use crate::ground::level::{MAX_SOILS, SoilMix, SoilParts};
use crate::lanes::lanes;
use crate::rect::Rect;

/// A number at each texel. Most blocks lie in one soil, and then it is the same all over.
#[derive(Clone, Copy)]
pub(super) enum Spread<'a> {
    Even(f32),
    Varied(&'a Plane<f32>),
}

impl Spread<'_> {
    #[inline(always)]
    pub fn run<const N: usize>(self, x: i32, z: i32) -> [f32; N] {
        match self {
            Spread::Even(value) => [value; N],
            Spread::Varied(plane) => *plane.run(x, z),
        }
    }
}

/// The soils' shares, and their constants weighted by those.
pub(super) struct Mix<'a> {
    pub shares: [Spread<'a>; MAX_SOILS],
    pub rim: Spread<'a>,
    pub roughness: Spread<'a>,
    /// The share of the soils that slump.
    pub loose: Spread<'a>,
}

/// Room for a mix that varies. A level of one soil never needs it.
#[derive(Default)]
pub(super) struct MixPlanes {
    shares: [Plane<f32>; MAX_SOILS],
    constants: [Plane<f32>; 3],
}

/// What a look at the soils' map shows of some texels.
pub(super) struct Survey {
    /// Which soils have a share anywhere.
    pub present: [bool; MAX_SOILS],
    /// The shares, if they are the same all over.
    even: Option<[u8; MAX_SOILS]>,
}

impl Survey {
    /// `texels` are the level's.
    pub fn of(soils: &SoilMix, texels: Rect) -> Survey {
        // The samples of the map that any of the texels reads.
        let [columns, rows] = [0, 1].map(|axis| {
            let sample = |texel: i32| (f64::from(texel) * soils.step[axis]).clamp(0.0, f64::from(soils.size[axis] - 1));
            sample(texels.min[axis]) as usize..=sample(texels.max[axis]).ceil() as usize
        });
        let row = |z: usize| &soils.shares[z * soils.size[0] as usize..][columns.clone()];
        let first = row(*rows.start())[0];
        let mut survey = Survey { present: [false; MAX_SOILS], even: Some(first) };
        for shares in rows.flat_map(row) {
            survey.present = lanes(|soil| survey.present[soil] | (shares[soil] > 0));
            survey.even = survey.even.filter(|_| *shares == first);
        }
        survey
    }
}

/// A soil's rim, roughness and looseness.
fn constants(soil: SoilParts) -> [f32; 3] {
    [soil.rim, soil.roughness, f32::from(soil.repose < 90.0)]
}

impl<'a> Mix<'a> {
    /// The mix over `window`, of the block whose first texel is `corner`.
    #[inline(always)]
    pub fn over(
        soils: &SoilMix,
        survey: &Survey,
        corner: [i32; 2],
        window: Rect,
        planes: &'a mut Option<MixPlanes>,
    ) -> Mix<'a> {
        if let Some(shares) = survey.even {
            let shares = shares.map(|share| (f64::from(share) / 255.0) as f32);
            let weighted = soils.parts().map(constants).zip(shares);
            let sums = weighted.fold([0.0; 3], |sums, (soil, share)| lanes(|which| sums[which] + share * soil[which]));
            let [rim, roughness, loose] = sums.map(Spread::Even);
            return Mix { shares: shares.map(Spread::Even), rim, roughness, loose };
        }
        let planes = planes.get_or_insert_with(MixPlanes::default);
        let present = soils.parts().enumerate().filter(|(index, _)| survey.present[*index]);
        for (order, (index, soil)) in present.enumerate() {
            let shares = &mut planes.shares[index];
            spread_share(soils, index, corner, window, shares);
            for (plane, constant) in planes.constants.iter_mut().zip(constants(soil)) {
                for z in rows(window) {
                    for x in runs(window, BLOCK) {
                        let (sums, share) =
                            (if order == 0 { [0.0; BLOCK] } else { *plane.run(x, z) }, *shares.run::<BLOCK>(x, z));
                        plane.set::<BLOCK>(x, z, lanes(|lane| sums[lane] + share[lane] * constant));
                    }
                }
            }
        }
        let [rim, roughness, loose] = planes.constants.each_ref().map(Spread::Varied);
        Mix { shares: planes.shares.each_ref().map(Spread::Varied), rim, roughness, loose }
    }
}

/// Works out one soil's share at each texel, exactly as [`SoilMix::shares_at`] does. Many rows of texels lie
/// between the same two rows of the map, so those are interpolated along x only once.
#[inline(always)]
fn spread_share(soils: &SoilMix, soil: usize, corner: [i32; 2], window: Rect, plane: &mut Plane<f32>) {
    let cell = |axis: usize, texel: i32| soils.cell(axis, f64::from(corner[axis] + texel) + 0.5);
    let share = |x: usize, z: usize| f64::from(soils.shares[z * soils.size[0] as usize + x][soil]) / 255.0;
    for x in runs(window, BLOCK) {
        let columns: [_; BLOCK] = lanes(|lane| cell(0, x + lane as i32));
        let line = |z: usize| columns.map(|(left, right, u)| share(left, z) + (share(right, z) - share(left, z)) * u);
        let (mut lines_of, mut lines) = (None, [[0.0; BLOCK]; 2]);
        for z in rows(window) {
            let (top, bottom, v) = cell(1, z);
            if lines_of.replace(top) != Some(top) {
                lines = [line(top), line(bottom)];
            }
            let [above, below] = &lines;
            plane.set::<BLOCK>(x, z, lanes(|lane| (above[lane] + (below[lane] - above[lane]) * v) as f32));
        }
    }
}
