//! "Did you mean".

/// Comparing against every name of a generated project, for every error, would take longer than the build.
const MAX_COMPARISONS: usize = 2000;

/// The candidate that differs from `name` only in case, else by the fewest edits, up to a third of its length.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let reach = (name.len() / 3).clamp(1, 6);
    let lower = name.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().abs_diff(name.len()) <= reach)
        .take(MAX_COMPARISONS)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= reach && distance < name.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}
