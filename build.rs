//! Generates the NML parsers from `grammar/`: one that stops at a mistake, and one that recovers.

use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    for kind in ["strict", "recovery"] {
        lalrpop::Configuration::new()
            .emit_rerun_directives(true)
            .set_features([kind.to_owned()])
            .set_out_dir(out.join(kind))
            .process_dir("grammar")?;
    }
    Ok(())
}
