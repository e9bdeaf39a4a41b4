//! Stepping through a list that goes round.

/// The item `by` places after `current`. If `current` is not there, it counts from the first.
pub(super) fn cycled<T: Copy + PartialEq>(all: &[T], current: T, by: isize) -> T {
    let index = all.iter().position(|&it| it == current).unwrap_or(0) as isize;
    all[(index + by).rem_euclid(all.len() as isize) as usize]
}
