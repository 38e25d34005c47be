//! What has become of a file's actions.

use crate::diagnostics::counted;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Debug, Default)]
pub struct Summary {
    pub actions: usize,
    /// How many stay NFO, in whole or in part, by what they are.
    pub as_nfo: BTreeMap<&'static str, usize>,
    pub nfo_blocks: usize,
    /// The Action 1s and 2s that no item leads to, and that are left out.
    pub unused: usize,
    /// Why all of it stays NFO, if it does.
    pub whole: Option<String>,
    /// The GRF version, if the NML keeps one that is not the latest.
    pub old_version: Option<u8>,
    /// What a build will not give back as it was.
    pub warnings: Vec<String>,
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (count, actions) = (self.as_nfo.values().sum::<usize>(), counted(self.actions, "action"));
        match &self.whole {
            Some(reason) => writeln!(out, "All of it stays NFO, in one `nfo` block, because {reason}.")?,
            None if self.nfo_blocks == 0 => writeln!(out, "All of it is NML.")?,
            None => {
                let (blocks, tenths) =
                    (counted(self.nfo_blocks, "`nfo` block"), 1000 - (1000 * count).div_ceil(self.actions));
                writeln!(out, "{}.{} % of its {actions} are NML. The others need {blocks}:", tenths / 10, tenths % 10)?;
                self.as_nfo.iter().try_for_each(|(kind, count)| writeln!(out, "  {count} {kind}"))?;
            }
        }
        if self.unused > 0 {
            writeln!(out, "Left out {} that no item leads to.", counted(self.unused, "action"))?;
        }
        self.old_version
            .map_or(Ok(()), |version| writeln!(out, "It keeps GRF version {version}, which nmlc cannot write."))
    }
}
