// pub struct ListNode {
//     pub val: i32,
//     pub next: Option<Box<ListNode>>,
// }
use crate::util::linked_list::ListNode;

impl Solution {
    pub fn drop_above(mut head: Option<Box<ListNode>>, limit: i32) -> Option<Box<ListNode>> {
        let mut kept = VecDeque::new();
        while let Some(node) = head {
            if node.val <= limit {
                kept.push_front(node.val);
            }
            head = node.next;
        }
        kept.into_iter().fold(None, |next, val| Some(Box::new(ListNode { next, ..ListNode::new(val) })))
    }
}
