//! Leaves whose cells are a byte each. Several squares of four lie side by side in one window.

use fearless_simd::dispatch;

use super::inserter::Inserter;
use super::leaves::Leaves;
use super::store::{EMPTY, Id, Store};
use crate::engine::states::{Moment, ROW, Row, Scratch, StateKernel};
use crate::pattern::{MAX_PLANES, Node, Stack, block, planes_of};

const SIDE: usize = 8;
/// The cells are in reading order.
pub(super) const WORDS: usize = SIDE * SIDE / 8;
const MARGIN: usize = SIDE / 2;

#[derive(Default)]
pub(crate) struct Workspace {
    scratch: Scratch,
    stepped: Vec<[u64; WORDS]>,
}

impl Leaves<WORDS> for StateKernel {
    const LEVEL: u32 = SIDE.ilog2();
    type Key = [usize; MAX_PLANES];
    type Planes = Vec<Node>;
    type Workspace = Workspace;

    #[inline(never)]
    fn step(
        &self,
        squares: &[[Id; 4]],
        generations: usize,
        inserter: &mut Inserter<WORDS>,
        Workspace { scratch, stepped }: &mut Workspace,
        middles: &mut [Id],
    ) {
        const MOMENT: Moment = Moment { generation: 0, is_odd: false };
        stepped.clear();
        let mut window = [[0; ROW]; 2 * SIDE];
        dispatch!(self.simd, _simd => {
            for group in squares.chunks(ROW / (2 * SIDE)) {
                let (lefts, mut wanted) = ((0..group.len()).map(|index| 2 * SIDE * index), 0);
                for (leaves, left) in group.iter().zip(lefts.clone()) {
                    for (index, &leaf) in leaves.iter().enumerate() {
                        paste(inserter.store.leaf(leaf), &mut window[index / 2 * SIDE..], left + index % 2 * SIDE);
                    }
                    wanted |= block::span(MARGIN as u32, (MARGIN + SIDE) as u32) << left;
                }
                let rows = &mut window[MARGIN - generations..MARGIN + SIDE + generations];
                if generations > 0 {
                    StateKernel::step(self, rows.as_flattened_mut(), generations, (wanted, MOMENT), scratch);
                }
                stepped.extend(lefts.map(|left| cut(rows, left + MARGIN)));
            }
            inserter.leaves(stepped, middles);
        });
    }

    fn key(stack: Stack) -> Self::Key {
        stack.identity()
    }

    fn planes(&self, node: impl FnMut(usize) -> Node) -> Vec<Node> {
        (0..self.coding.planes()).map(node).collect()
    }

    fn import_block(&self, block: Stack, inserter: &mut Inserter<WORDS>) -> Id {
        let rows: [Row; block::SIDE] = std::array::from_fn(|y| block.blocks().row(y, self.coding));
        import(&rows, 0, inserter)
    }

    fn export_block(&self, block: Id, store: &Store<WORDS>) -> Vec<Node> {
        let mut rows = [[0; ROW]; block::SIDE];
        export(block, store, &mut rows, 0);
        planes_of(rows.iter().map(|row| &row[..]), self.coding)
            .into_iter()
            .map(Node::leaf)
            .collect()
    }
}

/// Adds the square of these rows that starts at column `left`.
fn import(rows: &[Row], left: usize, inserter: &mut Inserter<WORDS>) -> Id {
    if rows.len() == SIDE {
        let mut leaf = [EMPTY];
        inserter.leaves(&[cut(rows, left)], &mut leaf);
        return leaf[0];
    }
    let half = rows.len() / 2;
    let quarter =
        |index: usize| import(&rows[index / 2 * half..][..half], left + index % 2 * half, inserter);
    let children = std::array::from_fn(quarter);
    inserter.join(children)
}

/// Writes a square into these rows, from column `left`.
fn export(square: Id, store: &Store<WORDS>, rows: &mut [Row], left: usize) {
    if rows.len() == SIDE {
        paste(store.leaf(square), rows, left);
    } else if square != EMPTY {
        let half = rows.len() / 2;
        for (index, child) in store.children(square).into_iter().enumerate() {
            export(child, store, &mut rows[index / 2 * half..][..half], left + index % 2 * half);
        }
    }
}

#[inline(always)]
fn paste(leaf: [u64; WORDS], rows: &mut [Row], left: usize) {
    let bytes = leaf.map(u64::to_le_bytes);
    for (row, cells) in rows.iter_mut().zip(bytes.as_flattened().chunks_exact(SIDE)) {
        row[left..left + SIDE].copy_from_slice(cells);
    }
}

#[inline(always)]
fn cut(rows: &[Row], left: usize) -> [u64; WORDS] {
    let mut bytes = [[0; 8]; WORDS];
    for (row, cells) in rows.iter().zip(bytes.as_flattened_mut().chunks_exact_mut(SIDE)) {
        cells.copy_from_slice(&row[left..left + SIDE]);
    }
    bytes.map(u64::from_le_bytes)
}
