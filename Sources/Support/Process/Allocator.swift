internal import CAllocator

/// Tunes `malloc`, where the C library allows that.
package enum Allocator {
    /// For a process that allocates much and then ends.
    package static func growHeapsInLargeSteps() { apus_grow_heaps_in_large_steps() }

    /// For a process that runs for long.
    package static func releaseFreedMemory() { apus_release_freed_memory() }
}
