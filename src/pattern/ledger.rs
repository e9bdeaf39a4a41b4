//! The memory that several trees hold between them, with each shared node counted once.
//!
//! The ledger counts references to each node, as `Arc` does, but only those from the trees that
//! were entered in it. So entering or removing a tree costs only the nodes that no other has.

use rustc_hash::FxHashMap;

use super::field::Field;
use super::node::Node;

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    references: FxHashMap<usize, u32>,
    bytes: usize,
}

impl Ledger {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The caller keeps `cells` alive until it has removed them, since nodes are known by address.
    pub fn enter(&mut self, cells: &Field) {
        cells.planes().for_each(|plane| self.enter_node(plane.root()));
    }

    pub fn remove(&mut self, cells: &Field) {
        cells.planes().for_each(|plane| self.remove_node(plane.root()));
    }

    fn enter_node(&mut self, node: &Node) {
        if node.is_empty() {
            return;
        }
        let references = self.references.entry(node.identity()).or_default();
        *references += 1;
        if *references == 1 {
            self.bytes += node.own_bytes();
            node.children().iter().for_each(|child| self.enter_node(child));
        }
    }

    fn remove_node(&mut self, node: &Node) {
        let Some(references) = self.references.get_mut(&node.identity()) else { return };
        *references -= 1;
        if *references == 0 {
            self.references.remove(&node.identity());
            self.bytes -= node.own_bytes();
            node.children().iter().for_each(|child| self.remove_node(child));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{Point, Rect};
    use crate::pattern::{Cells, soup};

    #[test]
    fn a_small_edit_costs_only_its_own_nodes() {
        let before = soup(Rect::square(Point::default(), 1024), 0.5, 1).unwrap();
        let after = before.union(&Cells::filled(Rect::square(Point::new(9, 9), 3)));
        let mut ledger = Ledger::default();
        ledger.enter(&before.clone().into());
        assert_eq!(ledger.bytes(), before.bytes());
        ledger.enter(&after.clone().into());
        assert!((1..4096).contains(&(ledger.bytes() - before.bytes())));
        ledger.remove(&before.clone().into());
        assert_eq!(ledger.bytes(), after.bytes());
        ledger.remove(&after.clone().into());
        assert_eq!(ledger.bytes(), 0);
    }
}
