export default {
  // Every page is one level deep, so relative paths also work under a proxy's prefix.
  base: './',
  logLevel: 'error',
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: 'licences.md' },
  },
};
