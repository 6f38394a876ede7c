//! Union-find, for joining runs of pixels into connected regions.

/// Items are numbered from 0, and each set is named by one of them, its root.
pub(crate) struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(items: usize) -> Self {
        let parents = (0..items as u32).collect();
        Self { parents }
    }

    /// Adds an item in a set of its own.
    pub fn push(&mut self) -> usize {
        self.parents.push(self.parents.len() as u32);
        self.parents.len() - 1
    }

    #[inline]
    pub fn root(&mut self, mut item: usize) -> usize {
        loop {
            let parent = self.parents[item] as usize;
            if parent == item {
                return item;
            }
            self.parents[item] = self.parents[parent];
            item = parent;
        }
    }

    /// Joins the set whose root is `other` to the one whose root is `kept`.
    pub fn join(&mut self, kept: usize, other: usize) {
        self.parents[other] = kept as u32;
    }
}
