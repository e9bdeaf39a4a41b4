//! Families of rules that lifelab does not run, told by their spelling so that a refusal can name them.

pub(super) fn family_of(text: &str) -> Option<&'static str> {
    let text = text.to_ascii_lowercase();
    let is_list = |text: &str| {
        text.contains(',') && text.chars().all(|c| c.is_ascii_digit() || ",;".contains(c))
    };
    let is_counts = |text: &str| {
        text.contains('/') && text.chars().all(|c| c.is_ascii_digit() || "bsc/xyz".contains(c))
    };
    if text.starts_with("3d") && text.contains('/') {
        Some("three-dimensional")
    } else if text.starts_with("ms,d") || text.strip_prefix('m').is_some_and(is_list) {
        Some("Margolus")
    } else if text.starts_with("2pca4,") {
        Some("partitioned (PCA)")
    } else {
        let mut bases = ["l", "le", "lv", "li", "lo"]
            .into_iter()
            .filter_map(|suffix| text.strip_suffix(suffix));
        bases.any(is_counts).then_some("triangular")
    }
}
