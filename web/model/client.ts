// The page's side of the worker that talks to a model.
export {};
