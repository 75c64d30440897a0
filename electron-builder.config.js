import { existsSync } from 'node:fs';

const KEYTAR_BINARY = 'build/Release/keytar.node';

/** keytar is compiled by `npm ci` for this system alone, and npm drops it silently when that fails. */
function requireKeytar({ electronPlatformName }) {
  if (electronPlatformName !== process.platform)
    throw new Error(`Package for ${electronPlatformName} on ${electronPlatformName}: keytar is native code.`);
  if (!existsSync(`node_modules/keytar/${KEYTAR_BINARY}`))
    throw new Error(
      'keytar is not built. On Linux, install libsecret-1-dev and pkg-config, then run npm ci.',
    );
}

/** @type {import('electron-builder').Configuration} */
export default {
  // src-main/index.ts gives Windows the same id.
  appId: 'jp.hiyori.desktop',
  productName: 'Hiyori',
  artifactName: '${productName}-${version}-${os}-${arch}.${ext}',
  directories: { output: 'release', buildResources: 'build' },
  extraMetadata: {
    name: 'hiyori-desktop',
    main: 'out/main/index.js',
    description: 'Hiyori',
    author: { name: 'Hiyori' },
  },
  publish: null,

  // The package's `dependencies` are the server's, and false leaves them all out. keytar uses Node-API,
  // so it needs no rebuild for Electron.
  beforeBuild: () => false,
  beforePack: requireKeytar,
  files: [
    'out/{main,preload,renderer}/**',
    {
      from: 'node_modules/keytar',
      to: 'node_modules/keytar',
      filter: ['package.json', 'LICENSE.md', 'lib/keytar.js', KEYTAR_BINARY],
    },
  ],
  asarUnpack: ['**/*.node'],

  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    grantFileProtocolExtraPrivileges: false,
    onlyLoadAppFromAsar: true,
    enableEmbeddedAsarIntegrityValidation: true,
    enableCookieEncryption: true,
    // Flipping fuses breaks the signature without which Apple silicon runs nothing.
    resetAdHocDarwinSignature: true,
  },

  win: { target: 'nsis', icon: 'build/icon.ico' },
  nsis: { oneClick: false, installerLanguages: ['ja_JP'], language: '1041' },
  mac: { target: 'dmg', icon: 'build/icon.icns', category: 'public.app-category.business' },
  linux: { target: 'AppImage', icon: 'build/icon.png', category: 'Office', executableName: 'hiyori-desktop' },
  // Left out, this would be `--no-sandbox`.
  appImage: { executableArgs: [] },
};
