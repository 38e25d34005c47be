//! Asks Linux for huge pages for the program's large blocks of memory.
//!
//! A large build otherwise spends a fifth of its time on getting memory from the kernel, 4 KiB at a time. Allocators that
//! use huge pages for everything slow down small builds. `docs/performance.md` has the measurements.

use std::alloc::{GlobalAlloc, Layout, System};

/// A huge page has 2 MiB, and must lie wholly inside its block.
const LARGE: usize = 3 << 20;

pub struct Allocator;

/// It is only advice, so a refusal does no harm.
#[inline]
fn advised(block: *mut u8, size: usize) -> *mut u8 {
    if size >= LARGE && !block.is_null() {
        // SAFETY: Neither call reads or changes any memory. The advice must start where a page does.
        unsafe {
            let before = block.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE);
        }
    }
    block
}

// SAFETY: Every call goes on to the system's allocator with the same arguments, and gives back what that has given.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advised(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        advised(unsafe { System.realloc(block, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
