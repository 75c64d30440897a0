/** Something that the person can put right. Its message is fit to show. */
export class Problem extends Error {}
