//! Canonical apgcodes and common names.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::kind::{Kind, NamedObject};
use super::motion::PeriodicMotion;
use super::orbit::{Orbit, PlaneRule};
use super::shape::SparseShape;
use crate::format::apgcode::encode;
use crate::geometry::Rect;
use crate::presets;
use crate::rule::{Rule, Table};
use crate::work::{CancelToken, Halt};

/// Past any of these, an object is oversized and its code holds no cells.
const MAX_SIDE: i128 = 10_000;
const MAX_POPULATION: usize = 20_000;
const MAX_CELLS_IN_ALL_PHASES: u64 = 1_000_000;

static LIFE_NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let rows = include_str!("../../../assets/objects.tsv").lines().skip(1);
    rows.filter_map(|row| row.split_once('\t')).collect()
});

/// Keyed by the cells as they stand, so that no preset has to be run to be recognised.
static PRESET_NAMES: LazyLock<FxHashMap<(Table, String), &str>> = LazyLock::new(|| {
    let entries = presets::all().iter().filter_map(|preset| {
        let pattern = preset.pattern();
        let cells: Vec<_> = pattern.cells().collect();
        Some(((pattern.rule.table()?, encode(cells.iter().copied())), preset.name()))
    });
    entries.collect()
});

/// The apgcode of the object of Conway's Life that has this common name.
pub fn apgcode_named(name: &str) -> Option<&'static str> {
    let wanted = crate::text::name_key(name);
    LIFE_NAMES
        .iter()
        .find(|(_, known)| crate::text::name_key(known) == wanted)
        .map(|(&apgcode, _)| apgcode)
}

/// Finds an object's canonical apgcode and name, from its phases given one at a time.
pub(crate) struct Namer<'a> {
    plane_rule: &'a PlaneRule,
    motion: PeriodicMotion,
    population: usize,
    best: Option<String>,
    preset: Option<&'static str>,
    oversized: bool,
    /// Whether each phase so far steps just as it does in Life.
    is_as_in_life: bool,
}

impl<'a> Namer<'a> {
    pub fn new(plane_rule: &'a PlaneRule, motion: PeriodicMotion) -> Self {
        Self {
            plane_rule,
            motion,
            population: 0,
            best: None,
            preset: None,
            oversized: false,
            is_as_in_life: true,
        }
    }

    /// Notes a phase's size, and returns whether the object is still small enough for a full code.
    pub fn admits(&mut self, population: usize, bounds: Rect) -> bool {
        self.population = population;
        self.oversized |= bounds.width.max(bounds.height) > MAX_SIDE
            || population > MAX_POPULATION
            || self.motion.period.saturating_mul(population as u64) > MAX_CELLS_IN_ALL_PHASES;
        !self.oversized
    }

    /// Encodes a phase in each orientation, and keeps the shortest code so far.
    ///
    /// A code is read back as generation 0 under the same rule. So this skips the orientations that
    /// the rule does not respect, and odd generations if the background alternates.
    pub fn add(
        &mut self,
        phase: &SparseShape,
        generation: u128,
        cancel: &CancelToken,
    ) -> Result<(), Halt> {
        let life = Rule::life().table().filter(|&life| life != self.plane_rule.table);
        let step = &self.plane_rule.steps[self.plane_rule.parity(generation)];
        self.is_as_in_life &= life.is_none_or(|life| phase.step(&life) == phase.step(step));
        if self.plane_rule.parity(generation) != 0 {
            return Ok(());
        }
        for turn in &self.plane_rule.symmetries {
            cancel.check()?;
            let key =
                (self.plane_rule.table, encode(phase.cells().iter().map(|&cell| turn.apply(cell))));
            self.preset = self.preset.or_else(|| PRESET_NAMES.get(&key).copied());
            let (_, code) = key;
            if self.best.as_ref().is_none_or(|best| (code.len(), &code) < (best.len(), best)) {
                self.best = Some(code);
            }
        }
        Ok(())
    }

    pub fn finish(self) -> NamedObject {
        let prefix = match Kind::of(self.motion) {
            Kind::StillLife => format!("s{}", self.population),
            Kind::Oscillator => format!("p{}", self.motion.period),
            _ => format!("q{}", self.motion.period),
        };
        let apgcode = match self.best.filter(|_| !self.oversized) {
            Some(cells) => format!("x{prefix}_{cells}"),
            None => format!("ov_{prefix}"),
        };
        let common = LIFE_NAMES.get(apgcode.as_str()).copied().filter(|_| self.is_as_in_life);
        NamedObject { motion: self.motion, apgcode, name: common.or(self.preset) }
    }
}

pub(crate) fn name(
    orbit: &Orbit,
    plane_rule: &PlaneRule,
    cancel: &CancelToken,
) -> Result<NamedObject, Halt> {
    let mut namer = Namer::new(plane_rule, orbit.motion);
    for (generation, phase) in (orbit.parity as u128..).zip(&orbit.phases) {
        if namer.admits(phase.len(), phase.bounds()) {
            namer.add(phase, generation, cancel)?;
        }
    }
    Ok(namer.finish())
}
