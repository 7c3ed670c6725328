/** Opens the first-run ritual. It is shown without asking a model, so starting Jarvis costs nothing. */
export const GREETING = "Hello, I'm Jarvis. We haven't been introduced. What should I call you?";
