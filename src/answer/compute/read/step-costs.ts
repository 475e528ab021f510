/** What a step costs, by how plainly the question names it. */
export const UNNAMED = 0.25;
export const [NAMED, IMPLIED, POSSIBLE] = [0.04, 0.08, 0.13];
/** Only a word of the head names it. */
export const SHARED = 0.15;
/** Only the things that it leads to are named. */
export const TYPED = 0.15;
