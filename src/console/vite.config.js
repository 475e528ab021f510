export default {
  // Every page is one level deep, so relative paths also work under a proxy's prefix.
  base: './',
  logLevel: 'error',
  plugins: [
    {
      // 300 kB that the console does not use.
      name: 'drop-graphiql-fonts',
      enforce: 'pre',
      transform: {
        filter: { id: /graphiql\/dist\/style\.css$/ },
        handler: (css) => css.replace(/@font-face\s*\{[^}]*\}/g, ''),
      },
    },
  ],
  build: {
    outDir: '../../dist/console',
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: 'licences.md' },
  },
};
