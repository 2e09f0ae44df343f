// The types that JSDoc comments in this folder, report/ and server/ share.

/** What make() takes as a child. */
type Content = Node | string | number | boolean | null | undefined | Content[];
/** Properties, or else attributes, of an element. */
type Properties = Record<string, unknown>;
