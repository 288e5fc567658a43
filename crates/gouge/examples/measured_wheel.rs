//! Plots our pull and sinkage against slip, beside those of a measured wheel, as an SVG on standard output.
//!
//! The wheel, its sand and its figures are those of the robomechanics/3d-terramechanics data set (MIT licence).

use gouge::{Contact, Error, Motion, Shape, SoftGround, Soil};

const RADIUS: f32 = 0.058;
const WIDTH: f32 = 0.05;
const NEWTONS: f32 = 24.5;
/// Slip, pull over load, and sinkage in millimetres.
const MEASURED: [[f32; 3]; 5] =
    [[-0.2, -0.31, 15.0], [0.0, -0.055, 14.0], [0.23, 0.03, 18.0], [0.5, 0.04, 23.0], [0.9, 0.06, 26.0]];

/// The same three, as means over the second half of a run.
fn roll(slip: f32) -> Result<[f32; 3], Error> {
    const STEPS: u16 = 400;
    let (speed, seconds) = (0.3, 0.005);
    let sand = Soil::SAND.bekker(1.46, 0.0, 8000.0).shear(1.0, 29.0, 0.021);
    let mut ground = SoftGround::builder([1.0, 1.0]).texel(0.005).soil(sand).build()?;
    let mut wheel = Contact::new(Shape::wheel(RADIUS, WIDTH), NEWTONS / 9.81).load(NEWTONS);
    let rim_speed = if slip < 0.0 { speed * (1.0 + slip) } else { speed / (1.0 - slip) };
    let [mut pull, mut sinkage] = [0.0; 2];
    for step in 0..STEPS {
        let motion = Motion::new([0.5, 0.0, 0.2 + speed * seconds * f32::from(step)]).velocity([0.0, 0.0, speed]);
        let felt = wheel.step(&mut ground, motion.spin([rim_speed / RADIUS, 0.0, 0.0]), seconds)?;
        if step >= STEPS / 2 {
            pull += felt.force()[2] / NEWTONS / f32::from(STEPS / 2);
            sinkage += felt.sinkage() * 1e3 / f32::from(STEPS / 2);
        }
    }
    Ok([slip, pull, sinkage])
}

/// One panel, of the value in a `column`, with a line at each of `marks`.
fn panel(left: f32, title: &str, ours: &[[f32; 3]], column: usize, marks: [f32; 5]) {
    let x = |slip: f32| left + 50.0 + (slip + 0.2) * 280.0;
    let y = |value: f32| 250.0 - (value - marks[0]) / (marks[4] - marks[0]) * 200.0;
    println!(r#"<text x="{}" y="30" font-weight="bold">{title}</text>"#, x(-0.2));
    for mark in marks {
        println!(r##"<path d="M{} {:.0}H{}" stroke="#d0d7de"/>"##, x(-0.2), y(mark), x(0.9));
        println!(r#"<text x="{}" y="{:.0}" text-anchor="end">{mark}</text>"#, x(-0.2) - 8.0, y(mark) + 5.0);
    }
    for slip in [-0.2, 0.0, 0.2, 0.4, 0.6, 0.8] {
        println!(r#"<text x="{:.0}" y="270" text-anchor="middle">{slip}</text>"#, x(slip));
    }
    let points = Vec::from_iter(ours.iter().map(|row| format!("{:.0},{:.0}", x(row[0]), y(row[column]))));
    println!(r##"<polyline points="{}" fill="none" stroke="#2f7fc1" stroke-width="2"/>"##, points.join(" "));
    for row in MEASURED {
        println!(r##"<circle cx="{:.0}" cy="{:.0}" r="5" fill="#d9742b"/>"##, x(row[0]), y(row[column]));
    }
}

fn main() -> Result<(), Error> {
    let ours: Vec<_> = (-2..=9_i8).map(|tenths| roll(f32::from(tenths) / 10.0)).collect::<Result<_, _>>()?;
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="780" height="305" font-family="sans-serif" font-size="14">"#
    );
    println!(r#"<rect width="100%" height="100%" fill="white"/>"#);
    panel(0.0, "Pull over load", &ours, 1, [-0.6, -0.4, -0.2, 0.0, 0.2]);
    panel(390.0, "Sinkage, mm", &ours, 2, [0.0, 10.0, 20.0, 30.0, 40.0]);
    println!(
        r#"<text x="390" y="295" text-anchor="middle">Against slip. The line is Gouge, and the dots are measured.</text>"#
    );
    println!("</svg>");
    Ok(())
}
