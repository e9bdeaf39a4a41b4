//! Growing the engines' large arrays, and hints about them for the system and the processor.
//!
//! The library's only `unsafe` is here. All its uses are hints, which cannot change any value.

use crate::work::{CancelToken, Halt};

const LARGEST_COPY: usize = 48 << 20;

/// Makes room for `extra` more items in an array that should never need more than `budget` bytes.
///
/// Capacity that is never touched costs nothing, but growing makes a copy, which takes memory and
/// cannot be interrupted. So the array grows sixteenfold while it is small, and then to the budget.
pub(super) fn reserve<T>(items: &mut Vec<T>, extra: usize, budget: usize) -> Result<(), Halt> {
    let needed = items.len() + extra;
    if needed <= items.capacity() {
        return Ok(());
    }
    let whole = (budget / size_of::<T>()).clamp(needed, needed.max(1 << 31));
    let mut capacity = whole;
    while capacity / 16 >= needed {
        capacity /= 16;
    }
    if capacity * size_of::<T>() > LARGEST_COPY {
        capacity = whole;
    }
    items
        .try_reserve_exact(capacity - items.len())
        .or_else(|_| items.try_reserve_exact(extra + needed / 4))
        .map_err(|_| Halt::OutOfMemory)?;
    // Under a small budget, rounding up to whole huge pages would overshoot it.
    if budget >= 64 << 20 {
        prefer_huge_pages(items);
    }
    Ok(())
}

/// Makes room for `length` items in an array that is about to be filled and will never grow.
pub(super) fn reserve_exactly<T>(items: &mut Vec<T>, length: usize) -> Result<(), Halt> {
    items.try_reserve_exact(length - items.len()).map_err(|_| Halt::OutOfMemory)?;
    prefer_huge_pages(items);
    Ok(())
}

/// Cuts an array down to `length` items and frees the rest. Giving gigabytes back to the system
/// takes a while, so it goes a piece at a time.
pub(super) fn shrink<T>(
    items: &mut Vec<T>,
    length: usize,
    cancel: &CancelToken,
) -> Result<(), Halt> {
    const PIECE: usize = 32 << 20;
    loop {
        items.truncate(length.max(items.len().saturating_sub(PIECE / size_of::<T>())));
        items.shrink_to_fit();
        if items.len() <= length {
            return Ok(());
        }
        cancel.check()?;
    }
}

/// Asks the system to back the array with huge pages. Without them, random access over many
/// megabytes spends much of its time on page-table misses.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn prefer_huge_pages<T>(items: &mut Vec<T>) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = items.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length =
        (items.capacity() * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside the vector's allocation, and this advice changes only how
        // the kernel backs it, never its contents. A refusal is harmless.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_huge_pages<T>(_: &mut Vec<T>) {}

/// Gives back the pages of freed trees, which glibc would otherwise hold beside the arrays.
#[cfg_attr(all(target_os = "linux", target_env = "gnu"), expect(unsafe_code))]
pub(crate) fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, is thread-safe, and touches only memory that is already free.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Starts loading `items[index]` into the cache. Any index will do.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, whatever the address, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        for offset in (0..size_of::<T>()).step_by(64) {
            _mm_prefetch::<_MM_HINT_T0>(address.wrapping_byte_add(offset).cast());
        }
        // An item that is larger than its alignment may end on one more cache line.
        if size_of::<T>() > align_of::<T>() {
            _mm_prefetch::<_MM_HINT_T0>(address.wrapping_byte_add(size_of::<T>() - 1).cast());
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
