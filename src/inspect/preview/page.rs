//! Puts a page together from the files in `web/`.

/// How every release of grfc has started the page.
pub const PAGE_START: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"#;

const STYLE: &str = include_str!("web/page.css");

/// Each module stands after those that it imports.
const SHARED_MODULES: [&str; 8] = [
    include_str!("web/dom.js"),
    include_str!("web/address.js"),
    include_str!("web/search.js"),
    include_str!("web/list.js"),
    include_str!("web/items.js"),
    include_str!("web/about.js"),
    include_str!("web/sprites.js"),
    include_str!("web/tabs.js"),
];
const WORKBENCH_MODULES: [&str; 6] = [
    include_str!("web/server.js"),
    include_str!("web/stage.js"),
    include_str!("web/align.js"),
    include_str!("web/controls.js"),
    include_str!("web/bench.js"),
    include_str!("web/workbench.js"),
];

/// `sources` adds to what the page may load.
fn start(sources: &str, title: &str, style: &str) -> String {
    let title = title.replace('&', "&amp;").replace('<', "&lt;");
    let body = include_str!("web/page.html");
    format!("{PAGE_START}; img-src data:{sources}\">\n<title>{title}</title>\n<style>\n{STYLE}{style}</style>\n{body}")
}

/// The modules become one, so the names at their top level must differ, and each import must take a single line.
fn script(own_modules: &[&str]) -> String {
    let lines = SHARED_MODULES.iter().chain(own_modules).flat_map(|module| module.split_inclusive('\n'));
    format!("<script type=module>\n{}</script>\n", String::from_iter(lines.filter(|line| !line.starts_with("import "))))
}

/// In parts. Each of `held` is a kind of data and its text, which must have no `<`.
pub fn catalogue_page(title: &str, held: Vec<(&str, String)>) -> Vec<String> {
    let holder = |(kind, text)| [format!("<script type=text/plain class=held-{kind}>"), text, "</script>\n".to_owned()];
    let held = held.into_iter().flat_map(holder);
    [start("", title, "")].into_iter().chain(held).chain([script(&[include_str!("web/catalogue.js")])]).collect()
}

pub fn workbench_page() -> String {
    start("; connect-src 'self'", "grfc", include_str!("web/workbench.css")) + &script(&WORKBENCH_MODULES)
}
