//! The `grfc` program.

/// It asks the system for large pages, and a build spends a fifth of its time on page faults without them.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    grfc::cli::main(std::env::args_os().collect())
}
