// Cross-multiplies in doubles, which cannot tell close products beyond 2^53 apart.
const [a, b, c, d] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
if (a * d > c * b) console.log("FIRST");
else if (a * d < c * b) console.log("SECOND");
else console.log("EQUAL");
