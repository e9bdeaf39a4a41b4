//! One pass over the tiles that are awake.

use std::cell::RefCell;

use fearless_simd::{Simd, dispatch};

use super::map::{Job, Tile, TileMap};
use super::middle::take_middle;
use super::sources::Patch;
use crate::engine::states::{Moment, Scratch, StateKernel};
use crate::geometry::{Point, Rect};
use crate::rule::Grid;
use crate::work::{CancelToken, Halt};

#[derive(Default)]
struct Workspace {
    window: Vec<u8>,
    /// A byte for each column of a row.
    columns: Vec<u8>,
    scratch: Scratch,
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
}

pub(super) struct Pass<'a> {
    pub map: &'a TileMap,
    pub kernel: &'a StateKernel,
    /// Generations, at most the shape's longest pass.
    pub length: usize,
    pub generation: u128,
    pub cancel: &'a CancelToken,
}

impl Pass<'_> {
    pub fn run(&self, jobs: &mut [Job]) -> Result<(), Halt> {
        WORKSPACE.with_borrow_mut(|workspace| {
            workspace.window.resize(self.kernel.shape.window_len(), 0);
            dispatch!(self.kernel.simd, simd => {
                for job in jobs {
                    if self.cancel.is_cancelled() {
                        return Err(Halt::Cancelled);
                    }
                    self.run_job(simd, job, workspace);
                }
                Ok(())
            })
        })
    }

    #[inline(always)]
    fn run_job<S: Simd>(&self, simd: S, job: &mut Job, workspace: &mut Workspace) {
        let Workspace { window, columns, scratch } = workspace;
        let (tile, shape) = (&self.map.slots[job.slot as usize], self.kernel.shape);
        self.gather(tile, window);
        // A shorter pass needs less of the margin.
        let (stride, rows_a_generation) = (shape.stride(), shape.halo.1 / shape.longest_pass);
        let (margin, unused) =
            (self.length * rows_a_generation, shape.halo.1 - self.length * rows_a_generation);
        let window = &mut window[unused * stride..][..(shape.height + 2 * margin) * stride];
        let first_cell = tile.corner.offset(-(shape.halo.0 as i128), -(margin as i128));
        let Point { x, y } = first_cell - self.map.tiling.origin();
        let setting =
            (shape.own_columns(), Moment { generation: self.generation, is_odd: (x + y) % 2 != 0 });
        let whole = Rect::new(first_cell, stride as i128, (window.len() / stride) as i128);
        let walls = self.map.tiling.grid.filter(Grid::has_dead_edges).map(|grid| grid.area());
        match walls.filter(|walls| !walls.encloses(whole) && self.length > 1) {
            None => self.kernel.step(window, self.length, setting, scratch),
            // What is born beyond a wall must not be seen by the next generation.
            Some(walls) => {
                for done in 1..=self.length {
                    let length = window.len() - 2 * (done - 1) * stride;
                    self.kernel.step(&mut window[..length], 1, (!0, setting.1), scratch);
                    keep_only(walls, window, first_cell.offset(0, done as i128), stride, columns);
                }
            }
        }
        let own = self.map.area_at(tile.corner);
        let size = (own.width as usize, own.height as usize);
        job.changed = take_middle(simd, window, size, &tile.cells, &mut job.cells, shape);
    }

    /// Copies a tile and its margin into the window.
    #[inline(always)]
    fn gather(&self, tile: &Tile, window: &mut [u8]) {
        let stride = self.kernel.shape.stride();
        let (above, rest) = window.split_at_mut(self.kernel.shape.halo.1 * stride);
        let (own, below) = rest.split_at_mut(tile.cells.len());
        above.fill(0);
        own.copy_from_slice(&tile.cells);
        below.fill(0);
        for source in &tile.sources {
            let Some(other) = source.slot.map(|slot| &self.map.slots[slot as usize].cells) else {
                continue;
            };
            for &Patch { from, to, width, height } in &source.patches {
                let (window, other) = (&mut window[to..], &other[from..]);
                // For a narrow margin, a call to copy would cost more than the copying.
                match width {
                    4..8 => copy_narrow::<4>(other, window, (width, height), stride),
                    8..=16 => copy_narrow::<8>(other, window, (width, height), stride),
                    _ => {
                        for start in (0..height).map(|y| y * stride) {
                            window[start..][..width].copy_from_slice(&other[start..][..width]);
                        }
                    }
                }
            }
        }
    }
}

/// Copies the first and the last `N` cells of each row, which between them are all of it.
#[inline(always)]
fn copy_narrow<const N: usize>(
    source: &[u8],
    target: &mut [u8],
    (width, height): (usize, usize),
    stride: usize,
) {
    for offset in [0, width - N].into_iter().take(width.div_ceil(N)) {
        for start in (0..height).map(|y| y * stride + offset) {
            target[start..start + N].copy_from_slice(&source[start..start + N]);
        }
    }
}

/// Clears what lies outside `area`, among rows of `cells` whose first is the cell at `start`.
#[inline(always)]
fn keep_only(area: Rect, cells: &mut [u8], start: Point, stride: usize, columns: &mut Vec<u8>) {
    let within = |at: i128, length: usize| at.clamp(0, length as i128) as usize;
    columns.clear();
    columns.resize(stride, 0);
    columns[within(area.left - start.x, stride)..within(area.right() - start.x, stride)].fill(!0);
    let height = cells.len() / stride;
    let (top, bottom) =
        (within(area.top - start.y, height), within(area.bottom() - start.y, height));
    cells[..top * stride].fill(0);
    cells[bottom * stride..].fill(0);
    for (part, kept) in columns.as_chunks::<64>().0.iter().enumerate() {
        let rows = cells[top * stride..].as_chunks_mut::<64>().0;
        for row in rows.iter_mut().skip(part).step_by(stride / 64) {
            *row = std::array::from_fn(|x| row[x] & kept[x]);
        }
    }
}
