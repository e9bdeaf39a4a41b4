//! Boxes inside boxes, for finding the few objects that matter without looking at all of them.

use crate::geometry::Rect;

/// Numbered boxes, halved again and again across the longer side.
pub(crate) struct BoxTree {
    /// Each node is followed by all the nodes below it.
    nodes: Vec<Node>,
}

struct Node {
    bounds: Rect,
    content: Content,
}

enum Content {
    /// The number of one box.
    Item(usize),
    /// How many of the nodes that follow lie below this one.
    Nodes(usize),
}

impl BoxTree {
    pub fn new(boxes: impl IntoIterator<Item = (usize, Rect)>) -> Self {
        let mut boxes = Vec::from_iter(boxes);
        let mut tree = Self { nodes: Vec::with_capacity(2 * boxes.len()) };
        tree.add(&mut boxes);
        tree
    }

    fn add(&mut self, boxes: &mut [(usize, Rect)]) {
        let Some(bounds) = boxes.iter().map(|&(_, rect)| rect).reduce(Rect::union) else { return };
        if let &mut [(item, _)] = boxes {
            return self.nodes.push(Node { bounds, content: Content::Item(item) });
        }
        self.nodes.push(Node { bounds, content: Content::Nodes(2 * boxes.len() - 2) });
        let (middle, is_wide) = (boxes.len() / 2, bounds.width > bounds.height);
        boxes.select_nth_unstable_by_key(middle, |&(item, rect)| {
            (if is_wide { rect.left } else { rect.top }, item)
        });
        self.add(&mut boxes[..middle]);
        self.add(&mut boxes[middle..]);
    }

    /// The numbers of the boxes that pass a test. Whatever encloses such a box must pass it too.
    pub fn passing(&self, test: impl Fn(Rect) -> bool) -> impl Iterator<Item = usize> {
        let mut next = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(next)?;
                next += 1;
                match (&node.content, test(node.bounds)) {
                    (&Content::Item(item), true) => return Some(item),
                    (&Content::Nodes(count), false) => next += count,
                    _ => {}
                }
            }
        })
    }

    /// The numbers of the boxes that have a cell at most `distance` from `rect`.
    pub fn near(&self, rect: Rect, distance: i128) -> impl Iterator<Item = usize> {
        let around = rect.grown(distance);
        self.passing(move |other| around.intersection(other).is_some())
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use proptest::prelude::*;

    use super::*;
    use crate::geometry::Point;
    use crate::testing::seeded;

    fn rect() -> impl Strategy<Value = Rect> {
        (-50..50i128, -50..50i128, 1..20i128, 1..20i128)
            .prop_map(|(x, y, width, height)| Rect::new(Point::new(x, y), width, height))
    }

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn it_finds_the_boxes_that_looking_at_all_would(
            boxes in prop::collection::vec(rect(), 0..40),
            rect in rect(),
            distance in 0..10i128,
        ) {
            let tree = BoxTree::new(boxes.iter().copied().enumerate());
            let mut found = Vec::from_iter(tree.near(rect, distance));
            found.sort();
            let is_near = |&item: &usize| rect.grown(distance).intersection(boxes[item]).is_some();
            prop_assert_eq!(found, Vec::from_iter((0..boxes.len()).filter(is_near)));
        }
    }

    #[test]
    fn it_looks_at_few_boxes_whichever_way_they_lie() {
        for (dx, dy) in [(4, 0), (0, 4), (4, -4)] {
            let corner = |item: usize| Point::new(dx * item as i128, dy * item as i128);
            let tree = BoxTree::new((0..4096).map(|item| (item, Rect::square(corner(item), 2))));
            let looks = Cell::new(0);
            let found = tree.passing(|rect| {
                looks.set(looks.get() + 1);
                rect.contains(corner(1234))
            });
            assert_eq!(Vec::from_iter(found), [1234]);
            // The root, and both halves at each of twelve levels.
            assert_eq!(looks.get(), 25);
        }
    }
}
