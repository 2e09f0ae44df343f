var dropAboveLimit = function(head, limit) {
    return head;
};
