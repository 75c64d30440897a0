import { existsSync } from 'node:fs';
import { URL } from 'node:url';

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

/** Where the app looks for updates. It runs what it finds there, so the address is fixed here and needs TLS. */
function updateFeed(url) {
  if (!url) return null;
  const { protocol, hostname } = URL.canParse(url) ? new URL(url) : {};
  if (protocol !== 'https:' && !(protocol === 'http:' && hostname === '127.0.0.1'))
    throw new Error('HIYORI_UPDATE_URL must be an https:// address.');
  // Not every file server can answer several ranges at once.
  return { provider: 'generic', url, useMultipleRangeRequest: false };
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
  publish: updateFeed(process.env.HIYORI_UPDATE_URL),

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
  // macOS updates from the zip.
  mac: { target: ['dmg', 'zip'], icon: 'build/icon.icns', category: 'public.app-category.business' },
  linux: { target: 'AppImage', icon: 'build/icon.png', category: 'Office', executableName: 'hiyori-desktop' },
  // Left out, this would be `--no-sandbox`.
  appImage: { executableArgs: [] },
};
