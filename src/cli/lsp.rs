//! `grfc lsp`.

use super::{Failure, Outcome};
use std::io;

#[derive(clap::Args)]
pub struct Arguments {
    /// Accepted because some editors add it; there is no other way to talk to the server
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn run(_: Arguments) -> Outcome {
    match crate::lsp::serve(&mut io::stdin().lock(), io::stdout()) {
        Ok(true) => Ok(()),
        Ok(false) => Err(Failure::Reported(1)),
        Err(error) => Err(Failure::Error(format!("cannot start the language server: {error}"))),
    }
}
