// `dsh-token-native/client` is a classic script that dsh's web page loads. It exports nothing.
export {}
