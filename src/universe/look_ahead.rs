//! Runs a copy of a universe far ahead, within a limit on counted work.
//!
//! The driver sizes its steps by the clock, so the work that it does differs from run to run. Here
//! no clock is read, and HashLife keeps to one thread. Whether the limit is reached is therefore
//! the same on a slow machine as on a fast one.

use super::Universe;
use super::drive::obstacle_to_hashing;
use super::stride::HashStride;
use crate::engine::any::{AnyHash, AnyTiles};
use crate::pattern::GENERATION_LIMIT;
use crate::population::Population;
use crate::work::{CancelToken, Halt, Workers};

/// Work is counted in HashLife results. Tiles compute about this many bands in the time of one.
const BANDS_PER_RESULT: u64 = 32;

/// Tiles go this many generations between checks of their work.
const TILE_STRIDE: u128 = 64;

/// A copy of a universe: on HashLife if its rule allows that, and on tiles if not.
pub(crate) struct LookAhead {
    engine: MeteredEngine,
    generation: u128,
}

enum MeteredEngine {
    Hash { hash: Box<AnyHash>, stride: HashStride, results_left: usize },
    Tile { tiles: Box<AnyTiles>, max_bands: u64 },
}

impl LookAhead {
    /// Copies `universe`, with its memory cap. All later steps together may do `work`.
    pub fn new(universe: &Universe, work: usize) -> Result<Self, Halt> {
        let Universe { rule, generation, driver, .. } = universe;
        let (cells, kernel) = (universe.field(), driver.kernel().clone());
        let budget = driver.options().engine_budget();
        let engine = if obstacle_to_hashing(rule).is_none() {
            // Threads repeat some of each other's work, and how much depends on their timing.
            let mut hash = Box::new(AnyHash::new(kernel, Workers::Alone, budget));
            hash.load(&cells, &CancelToken::new())?;
            MeteredEngine::Hash { hash, stride: HashStride::default(), results_left: work }
        } else {
            let workers = driver.options().workers.clone();
            let tiles = AnyTiles::new(&cells, *generation, rule, kernel, workers, budget)?;
            MeteredEngine::Tile {
                tiles: Box::new(tiles),
                max_bands: work as u64 * BANDS_PER_RESULT,
            }
        };
        Ok(Self { engine, generation: *generation })
    }

    pub fn uses_hashlife(&self) -> bool {
        matches!(self.engine, MeteredEngine::Hash { .. })
    }

    /// Advances to generation `target`, and returns the population there.
    ///
    /// Fails with [`Halt::Cancelled`] if the work runs out, or if `cancel` says to stop.
    pub fn population_at(
        &mut self,
        target: u128,
        cancel: &CancelToken,
    ) -> Result<Population, Halt> {
        if target > GENERATION_LIMIT {
            return Err(Halt::OutOfRange);
        }
        while self.generation < target {
            cancel.check()?;
            self.generation += self.engine.step(target - self.generation, cancel)?;
        }
        Ok(match &mut self.engine {
            MeteredEngine::Hash { hash, .. } => hash.cells().population(),
            MeteredEngine::Tile { tiles, .. } => tiles.population(),
        })
    }
}

impl MeteredEngine {
    /// Takes one step of at most `remaining` generations, and returns how many it was.
    fn step(&mut self, remaining: u128, cancel: &CancelToken) -> Result<u128, Halt> {
        match self {
            Self::Hash { results_left: 0, .. } => Err(Halt::Cancelled),
            Self::Hash { hash, stride, results_left } => {
                let exponent = stride.next(remaining, false);
                match hash.step_within(exponent, cancel, results_left) {
                    Ok(()) => {
                        stride.grow(exponent);
                        Ok(1 << exponent)
                    }
                    // A smaller step may still fit in memory, or within the coordinates.
                    Err(Halt::OutOfMemory | Halt::OutOfRange) if exponent > 0 => {
                        stride.shrink(exponent);
                        Ok(0)
                    }
                    Err(halt) => Err(halt),
                }
            }
            Self::Tile { tiles, max_bands } if tiles.work() >= *max_bands => Err(Halt::Cancelled),
            Self::Tile { tiles, .. } => {
                let generations = remaining.min(TILE_STRIDE);
                tiles.advance_to(tiles.generation() + generations, cancel)?;
                Ok(generations)
            }
        }
    }
}
