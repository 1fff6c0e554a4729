// The one failure that is no accident.

/** The engine has said no. It is fit for more requests, and would say no to this one again. */
export class Refusal extends Error {}
