impl Solution {
    pub fn mirror_tree(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
        let child = root.as_ref()?.borrow().left.clone()?;
        child.borrow_mut().left = root.clone();
        root
    }
}
