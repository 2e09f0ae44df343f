//! A file of a repository.
#![forbid(unsafe_code)]

struct ListNode {
    val: i32,
    next: Option<Box<ListNode>>,
}

struct Solution;

impl Solution {
    fn drop_above(head: Option<Box<ListNode>>, limit: i32) -> Option<Box<ListNode>> {
        let mut node = head?;
        node.next = Self::drop_above(node.next.take(), limit);
        if node.val > limit { node.next } else { Some(node) }
    }
}

fn main() {
    assert!(Solution::drop_above(None, 0).is_some());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_nothing() {
        assert!(Solution::drop_above(None, 0).is_none());
    }
}
