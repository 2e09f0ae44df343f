use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

type Tree = Option<Rc<RefCell<TreeNode>>>;

struct Echo {
    sum: i32,
    label: String,
}

impl Echo {
    fn new(start: i32, label: String) -> Self { Echo { sum: start, label } }
    fn add(&mut self, x: i32) { self.sum += x; }
    fn total(&self) -> i32 { self.sum }
    fn get_label(&self) -> &str { &self.label }
    fn echo_longs(&self, a: &[i64]) -> Vec<i64> { a.to_vec() }
    fn echo_doubles(&self, a: Vec<Vec<f64>>) -> Vec<Vec<f64>> { a }
    fn echo_bool(&self, a: bool) -> bool { a }
    fn echo_char(&self, a: char) -> char { a }
    fn echo_chars(&self, a: Vec<Vec<char>>) -> Vec<Vec<char>> { a }
    fn echo_strings(&self, a: Vec<String>) -> Vec<String> { a }
    fn echo_list(&self, a: Option<Box<ListNode>>) -> Option<Box<ListNode>> { a }
    fn echo_lists(&self, a: Vec<Option<Box<ListNode>>>) -> Vec<Option<Box<ListNode>>> { a }
    fn echo_map(&self, a: HashMap<String, i32>) -> HashMap<String, i32> { a }
    fn echo_nested(&self, a: BTreeMap<i32, Vec<String>>) -> BTreeMap<i32, Vec<String>> { a }

    fn echo_tree(&self, a: Tree) -> Tree {
        let node = a?;
        let node = node.borrow();
        let (left, right) = (self.echo_tree(node.left.clone()), self.echo_tree(node.right.clone()));
        Some(Rc::new(RefCell::new(TreeNode { val: node.val, left, right })))
    }
}

/**
 * A comment like this ends LeetCode's starter code, and documents no item.
 */
