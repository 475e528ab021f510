const { TestEnvironment } = require('jest-environment-node');

// Typed arrays that come from a worker thread must be instances of the classes that the tests see.
module.exports = class extends TestEnvironment {
  constructor(...args) {
    super(...args);
    Object.assign(this.global, { Float32Array, Int32Array, Uint8Array });
  }
};
