//! Finds where an eater stops a gun's stream, and prints the two together.
//!
//! `cargo run --release --example eat_a_stream -- simkin-glider-gun`

use lifelab::format::{self, Format};
use lifelab::{Options, analysis, files};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gun = files::open(std::env::args().nth(1).unwrap_or("gosper".into()))?;
    let bounds = gun.bounds().ok_or("the gun has no cells")?;
    let eater = files::open("eater-1")?.shifted(bounds.left, bounds.top + bounds.height + 20);

    let candidates = analysis::placements(&gun, &eater, &Options::new())?;
    let best = candidates.iter().find(|it| it.reaction().is_clean()).ok_or("none is clean")?;
    let stopped = (gun - best.displaced()) | best.piece();
    print!("{}", format::to_string(&stopped, Format::Rle)?);
    Ok(())
}
