//! Searches symmetric soups for ten seconds, and lists the rarest objects with a seed for each.
//!
//! `cargo run --release --example soup_search -- B36/S23`

use std::time::Duration;

use lifelab::analysis::{DEFAULT_EFFORT, survey};
use lifelab::{Options, Rule, Soup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rule: Rule = std::env::args().nth(1).unwrap_or("B3/S23".into()).parse()?;
    let first = Soup::new(16, 16).symmetry("D4_+4".parse()?);
    let options = Options::new().time_limit(Duration::from_secs(10));

    let found = survey(&first, &rule, u64::MAX, DEFAULT_EFFORT, &options)?;
    println!("The rarest of {} kinds of object, in {} soups:", found.objects.len(), found.soups);
    for find in found.objects.iter().rev().take(10) {
        println!("{:>4}  {}  (seed {})", find.tally.count, find.tally.label(), find.seed);
    }
    Ok(())
}
