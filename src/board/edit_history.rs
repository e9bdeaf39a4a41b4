//! The moments of a board's life that cannot be recomputed: its start, and each edit.

use std::sync::Arc;

use super::keyframe::{Keyframe, last_until};

#[derive(Clone)]
pub(crate) struct EditHistory {
    /// Where reset goes. It outlasts `edits[0]` when the oldest edits have to be forgotten.
    origin: Arc<Keyframe>,
    /// In order of generation, and never empty.
    edits: Vec<Arc<Keyframe>>,
}

impl EditHistory {
    pub fn new(origin: Arc<Keyframe>) -> Self {
        Self { edits: vec![origin.clone()], origin }
    }

    pub fn origin(&self) -> &Arc<Keyframe> {
        &self.origin
    }

    pub fn all(&self) -> &[Arc<Keyframe>] {
        &self.edits
    }

    /// The first generation that can be returned to, other than by reset.
    pub fn start(&self) -> u128 {
        self.edits[0].generation()
    }

    /// The edit that `generation` grew from.
    pub fn source_of(&self, generation: u128) -> &Arc<Keyframe> {
        last_until(&self.edits, generation).unwrap_or(&self.edits[0])
    }

    pub fn next_after(&self, generation: u128) -> Option<&Arc<Keyframe>> {
        self.edits.iter().find(|edit| edit.generation() > generation)
    }

    /// An edit replaces whatever future there was.
    pub fn add(&mut self, edit: Arc<Keyframe>) {
        if edit.generation() <= self.origin.generation() {
            self.origin = edit.clone();
        }
        self.edits.retain(|earlier| earlier.generation() < edit.generation());
        self.edits.push(edit);
    }

    /// Lets go of `oldest`, if this history starts with it. Should that leave nothing for `present`
    /// to grow from, the history starts at `present`.
    pub fn forget(&mut self, oldest: &Arc<Keyframe>, present: &Arc<Keyframe>) {
        if Arc::ptr_eq(&self.edits[0], oldest) {
            self.edits.remove(0);
            if last_until(&self.edits, present.generation()).is_none() {
                self.edits.insert(0, present.clone());
            }
        }
    }

    /// The first generation at which the two differ. `None` means that they are the same.
    pub fn parting_from(&self, other: &Self) -> Option<u128> {
        let (ours, theirs) = (&self.edits, &other.edits);
        let shared = ours.iter().zip(theirs).take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
        [ours, theirs].iter().filter_map(|edits| Some(edits.get(shared)?.generation())).min()
    }
}
