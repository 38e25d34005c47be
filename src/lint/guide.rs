//! The sections of `docs/guide.md`, one for each keyword: for `grfc explain switch`, and for editors.

const GUIDE: &str = include_str!("../../docs/guide.md");

/// What the guide says under one heading of the third level.
pub struct Section {
    /// Those that the heading has between backticks.
    pub keywords: Vec<&'static str>,
    /// In Markdown, without the heading.
    pub text: String,
}

pub fn sections() -> impl Iterator<Item = Section> {
    GUIDE.split("\n### ").skip(1).map(|rest| {
        let mut lines = rest.lines();
        let keywords = lines.next().unwrap_or_default().split('`').skip(1).step_by(2).collect();
        let lines: Vec<_> = lines.take_while(|line| !line.starts_with("## ")).collect();
        Section { keywords, text: lines.join("\n").trim().to_owned() }
    })
}

pub fn page(keyword: &str) -> Option<String> {
    sections().find(|section| section.keywords.contains(&keyword)).map(|section| section.plain())
}

impl Section {
    /// For a place where the links would lead nowhere: each becomes its text and the page's name.
    pub fn markdown(&self) -> String {
        self.text.lines().map(|line| without_links(line) + "\n").collect()
    }

    /// For a terminal, with the examples indented.
    pub fn plain(&self) -> String {
        let (mut page, mut in_example) = (String::new(), false);
        for line in self.markdown().lines() {
            match line {
                _ if line.starts_with("```") => in_example = !in_example,
                _ => page.extend([if in_example && !line.is_empty() { "    " } else { "" }, line, "\n"]),
            }
        }
        page
    }
}

fn without_links(line: &str) -> String {
    let link = || {
        let (before, after) = line.split_once("](")?;
        let ((before, text), (address, after)) = (before.rsplit_once('[')?, after.split_once(')')?);
        Some(format!("{before}{text} (docs/{}){}", address.split('#').next()?, without_links(after)))
    };
    link().unwrap_or_else(|| line.to_owned())
}
