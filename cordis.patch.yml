- insert:
    # dsh serves ./client only for a row that has the bare package name.
    - { id: token-native-client, name: dsh-token-native }
    - { id: token-native-tools, name: dsh-token-native/tools }
    - { id: token-native-thinking, name: dsh-token-native/thinking }
