//! The reader's wishes for colour and motion.

use web_sys::MediaQueryList;

use crate::browser::window;
use crate::lab::Lab;

const DARK: &str = "(prefers-color-scheme: dark)";
const STILL: &str = "(prefers-reduced-motion: reduce)";

fn query(text: &str) -> Option<MediaQueryList> {
    window().match_media(text).ok().flatten()
}

pub fn queries() -> impl Iterator<Item = MediaQueryList> {
    [DARK, STILL].into_iter().filter_map(query)
}

pub fn read(lab: &Lab) {
    let matches = |text| query(text).is_some_and(|query| query.matches());
    lab.prefers_dark.set(matches(DARK));
    lab.session.borrow_mut().animates = !matches(STILL);
}
