//! One stable sort for every element type. Each instance of the standard sort adds about 5 KB to
//! the page's download.

pub fn sort_by_key<T>(items: &mut Vec<T>, key: impl Fn(&T) -> u64) {
    let order = sorted_indices(items.iter().map(key).collect());
    let mut unsorted: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(order.into_iter().filter_map(|index| unsorted[index].take()));
}

/// The indices of `keys` in ascending order of key; equal keys keep their order.
pub fn sorted_indices(keys: Vec<u64>) -> Vec<usize> {
    let mut keyed: Vec<(u64, usize)> = keys.into_iter().zip(0..).collect();
    keyed.sort_unstable();
    keyed.into_iter().map(|(_, index)| index).collect()
}

/// The index of an entry whose key an earlier entry has too.
pub fn repeated(keys: Vec<u64>) -> Option<usize> {
    let order = sorted_indices(keys.clone());
    order.windows(2).find(|pair| keys[pair[0]] == keys[pair[1]]).map(|pair| pair[1])
}
