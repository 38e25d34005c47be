//! The `grfc` program.

fn main() -> std::process::ExitCode {
    grfc::cli::main(std::env::args_os().collect())
}
