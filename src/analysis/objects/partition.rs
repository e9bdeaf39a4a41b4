//! Union-find: numbered items, joined into sets.

pub(crate) struct Partition {
    /// Never greater than the item itself, so a set is known by its first item.
    parents: Vec<u32>,
}

impl Partition {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    pub fn root(&mut self, mut item: usize) -> usize {
        while self.parents[item] as usize != item {
            self.parents[item] = self.parents[self.parents[item] as usize];
            item = self.parents[item] as usize;
        }
        item
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// Groups `values` by set, where value `i` belongs to item `i`. There may be fewer values than
    /// items. Sets and their values keep their order.
    pub fn sets<T>(mut self, values: impl IntoIterator<Item = T>) -> Vec<Vec<T>> {
        let mut sets: Vec<Vec<T>> = Vec::new();
        for (item, value) in values.into_iter().enumerate() {
            // Earlier entries have been overwritten with the numbers of their sets.
            let parent = self.parents[item] as usize;
            self.parents[item] = if parent == item {
                sets.push(Vec::new());
                sets.len() as u32 - 1
            } else {
                self.parents[parent]
            };
            sets[self.parents[item] as usize].push(value);
        }
        sets
    }
}
