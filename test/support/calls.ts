import { call } from './claude-server.ts';

export const read = (path) => call('read_file', { path });
export const write = (path, content = 'planted') => call('write_file', { path, content });
export const move = (from, to) => call('move_file', { from, to });
export const remove = (path) => call('delete_file', { path });
export const command = (line, folder) => call('run_command', { command: line, folder });
export const fetchPage = (url) => call('fetch_page', { url });
export const search = (query) => call('web_search', { query });

export const statuses = (results) => results.map(({ status }) => status);
export const no = () => false;
