//! Collides two gliders in every way, and makes a GIF of the one that takes longest to settle.
//!
//! `cargo run --release --example film_collisions`

use lifelab::analysis::{DEFAULT_EFFORT, collide};
use lifelab::render::Renderer;
use lifelab::{Options, files};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (glider, options) = (files::open("glider")?, Options::new());
    let collisions = collide(&[glider.clone(), glider], None, DEFAULT_EFFORT, &options)?;

    let lives = collisions.iter().filter_map(|it| Some((it.census.as_ref()?.lifespan, &it.start)));
    let (lifespan, start) = lives.max_by_key(|&(lifespan, _)| lifespan).ok_or("none settled")?;
    Renderer::new().show_generation(true).save(start, "collision.gif", &options)?;
    println!("collision.gif: two gliders that take {lifespan} generations to settle");
    Ok(())
}
