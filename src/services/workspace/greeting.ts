/** This greeting opens the first-run ritual. It is shown without asking a model, so starting Jarvis costs nothing. */
export const GREETING = "Hello, I'm Jarvis. What should I call you?";
