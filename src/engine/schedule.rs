//! What both tile engines decide in the same way: how long each pass is, when sleep can be trusted,
//! and when empty tiles are freed.

/// One pass over the tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PassKind {
    /// In generations.
    pub length: usize,
    /// That of its first generation, in a rule whose background alternates. Otherwise 0.
    pub parity: usize,
}

pub(super) struct Schedule {
    pub generation: u128,
    longest_pass: usize,
    /// The generations after which the same kernel applies again: 1, or 2.
    cycle: usize,
    /// `None` while a pass is under way, so that one which fails leaves no tile trusted to be asleep.
    last_pass: Option<PassKind>,
}

impl Schedule {
    pub fn new(generation: u128, longest_pass: usize, cycle: usize) -> Self {
        Self { generation, longest_pass, cycle, last_pass: None }
    }

    /// How much the next pass is expected to compute: what was `awake` in the last, or `all` if there has
    /// been none.
    pub fn expected_work(&self, awake: usize, all: usize) -> usize {
        if self.last_pass.is_some() { awake } else { all }
    }

    /// The next pass towards `target`, and whether it has to wake every tile. A sleeping tile is known
    /// to be unchanged only by a pass of the same kind as the last.
    #[inline]
    pub fn begin_pass(&mut self, target: u128) -> (PassKind, bool) {
        let length = (target - self.generation).min(self.longest_pass as u128) as usize;
        let pass = PassKind { length, parity: self.generation as usize & (self.cycle - 1) };
        (pass, self.last_pass.take() != Some(pass))
    }

    /// Counts the generations of a pass that has been computed. If no tile was awake, no later pass of
    /// this kind can change anything, so they are all skipped.
    #[inline]
    pub fn count_pass(&mut self, PassKind { length, .. }: PassKind, target: u128, was_idle: bool) {
        let remaining = target - self.generation;
        let is_at_rest = was_idle && length.is_multiple_of(self.cycle);
        self.generation +=
            if is_at_rest { remaining - remaining % length as u128 } else { length as u128 };
    }

    /// The tiles that the pass has changed have been woken.
    #[inline]
    pub fn finish_pass(&mut self, pass: PassKind) {
        self.last_pass = Some(pass);
    }
}

/// Says when enough tiles or work have been added to justify scanning all tiles for empty ones.
#[derive(Default)]
pub(super) struct SweepTimer {
    tiles_after_last: usize,
    pub jobs_since_last: usize,
}

impl SweepTimer {
    /// For a map that has this many tiles, none of them empty.
    pub fn starting_at(tiles: usize) -> Self {
        Self { tiles_after_last: tiles, jobs_since_last: 0 }
    }

    #[inline]
    pub fn is_due(&self, tiles: usize) -> bool {
        tiles > self.tiles_after_last + self.tiles_after_last / 8 + 32
            || self.jobs_since_last > 256 * tiles
    }
}
