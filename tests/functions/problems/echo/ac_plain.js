var Echo = function(start, label) {
    this.sum = start;
    this.label = label;
    made++;
};
let made = 0;

Echo.prototype.add = function(x) { return this.sum += x; };
Echo.prototype.total = function() { return this.sum * made; };
Echo.prototype.getLabel = function() { return this.label; };
Echo.prototype.echoLongs = (a) => a;
Echo.prototype.echoDoubles = (a) => a.map((row) => Float64Array.from(row));
Echo.prototype.echoBool = (a) => a;
Echo.prototype.echoChar = (a) => a;
Echo.prototype.echoChars = (a) => a;
Echo.prototype.echoStrings = (a) => new Set(a);
Echo.prototype.echoLists = (a) => a;
Echo.prototype.echoMap = (a) => a;
Echo.prototype.echoNested = (a) => new Map(Object.entries(a).map(([k, v]) => [Number(k), v]));

Echo.prototype.echoList = function(a) {
    return a && new ListNode(a.val, this.echoList(a.next));
};

Echo.prototype.echoTree = function(a) {
    return a && new TreeNode(a.val, this.echoTree(a.left), this.echoTree(a.right));
};

const leftover = new Echo(1, "");
console.log(leftover.total());
