import{ask as ye}from"./main.js";import{button as F,html as G,link as we,panel as ge}from"./main.js";import{guarded as _,toast as V}from"./main.js";import{showPage as ve}from"./main.js";import{onDevice as z}from"./main.js";import{connection as $}from"./main.js";import{clearCookie as ke,keepToken as $e}from"./main.js";import{fetchRoute as be}from"./main.js";import{saveFile as Pe}from"./main.js";import{playerName as Se}from"./main.js";var N=()=>we("/privacy","What is stored, and who can see it");function J(e,o){async function a(){V("gathering your data…"),Pe(await be("me/export","blob",o),`napoleon-${e.id}.zip`)}return ge("Your data",G`<div class="actions">
      ${F("Download my data",_(a),{icon:"download"})}
      ${F("Delete my player",_(()=>Te(e)),{class:"danger"})}
    </div>`,N())}async function Te(e){let o=G`<p>
      <strong>${Se(e)}</strong> will be deleted for good, with every earlier name, and all your
      devices will be signed out. This cannot be undone.
    </p>
    <p class="quiet">
      Your games stay, as those of “Deleted player”. A club that you own passes to another member.
    </p>`;await ye("Delete your player?",o,"Delete for good",async a=>{await ke(),await $.insist("forget",{name:e.name},a).catch(t=>{if(!(t.resent&&$.refusal?.message.includes("deleted")))throw $e($.token),t}),z.set("token",null),z.set("suggested",null),$.adopt({player:null,token:null}),$.reconnect()}),await ve(),V("your player has been deleted")}import{fullUrl as te}from"./main.js";import{ask as ae,form as Ie,openDialog as Ue}from"./main.js";import{shortDate as je}from"./main.js";import{button as P,field as Be,html as d,panel as Ee,svg as Me,when as R}from"./main.js";import{guarded as C,toast as ne}from"./main.js";import{showPage as re}from"./main.js";import{connection as g}from"./main.js";import{playerName as oe,tag as We}from"./main.js";import{copyDeviceLink as Fe}from"./main.js";import{ask as xe}from"./main.js";import{commit as Q}from"./main.js";import{button as De,html as b,when as qe}from"./main.js";import{toast as Re}from"./main.js";import{showPage as H}from"./main.js";import{onDevice as T}from"./main.js";import{connection as w,openSocket as Ce}from"./main.js";import{refusedWith as K,ServerError as X,unreachable as Le}from"./main.js";import{isMe as Z}from"./main.js";import{playerName as O}from"./main.js";import{copyDeviceLink as Ne,noteSuggested as Ae}from"./main.js";var Ye=new RegExp("^(?:[0-9a-z]\\p{Pd}*){8}$","iu"),D=()=>(T.get("former")??[]).filter(({player:e})=>!Z(e));function I({id:e}){let o=D().filter(({player:a})=>a.id!==e);T.set("former",o.length?o:null)}async function q(e,o){let t=(new URLSearchParams(`=${e.replace(/^.*#(token|pair)=/s,"")}`).get("")??"").replace(/[\s"'<>]/g,"").replace(/[^\w-]+$/,"");if(Ye.test(t))return Y(await A("the player who made that code",l=>x(m=>Q(l,()=>m("hello",{pair:t})))));if(!t.includes("."))throw new X({code:"bad_request",message:"that is not a device link, nor a code of eight letters and digits"});let{player:n}=await x(s=>s("hello",{token:t}));if(o.throwIfAborted(),Z(n))return Re("you are that player already");let r=await A(b`<strong>${O(n)}</strong>`,s=>Oe(t,s));Ae(n),Y(r)}async function ee({player:e,token:o}){let a=await x(t=>t("hello",{token:o})).catch(async t=>{throw K(t,"unauthorized")&&(I(e),await H()),t});Y(await A(b`<strong>${O(a.player)}</strong>`,async()=>a))}function A(e,o){let{player:a,refusal:t}=w,n=b`<p>This device will play as ${e}.</p>
    ${qe(t?.code==="forbidden",()=>b`<p class="quiet">It will forget the banned player.</p>`)}
    ${a&&b`<p class="quiet">
          You can switch back to ${O(a)} from your profile, until this browser erases its data.
          To be safe, keep that player's device link.
        </p>
        <div>${De("Copy their device link",Ne,{icon:"link"})}</div>`}`;return xe("Switch player?",n,"Switch",o)}var Oe=(e,o)=>x(async a=>{let t=await a("hello",{token:e});try{return await Q(o,async()=>a("hello",{pair:(await a("pair.new")).code}))}catch(n){if(K(n,"limit","rate_limited"))return t;throw n}});function Y({player:e,token:o}){let a=D();w.player&&w.token&&a.unshift({player:w.player,token:w.token});let t=a.filter(n=>n.player.id!==e.id);T.set("former",t),T.set("token",o),w.reconnect(),H()}async function x(e){let o=Ce(),a=new Promise((n,r)=>o.onclose=()=>r(Le())),t=n=>Promise.race([a,new Promise(r=>o.addEventListener(n,r,{once:!0}))]);try{return await t("open"),await e(async(n,r)=>{o.send(JSON.stringify({...r,type:n,id:1}));let s=JSON.parse((await t("message")).data);if(s.type!=="ok")throw new X(s);return s})}finally{o.close()}}var U=4,j=async e=>(await g.insist("devices.list",{},e)).devices;function B(e,o){let a=d`<input
    name="link"
    required
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
  />`,t=D();return Ee("Devices",R(e.length,()=>_e(e,o)),Ie(Be("Type a code, or paste a device link",a),"Use it here",(n,{link:r})=>q(r,n)),R(t.length,()=>d`<ul class="entries" aria-label="Earlier players on this device">
          ${t.map(Je)}
        </ul>`))}var _e=(e,o)=>d`<ul class="entries" aria-label="Your devices">
      ${e.map(({name:a,added_at:t,current:n})=>d`<li>
            <span class="what"
              ><strong>${a||"A device"}</strong
              ><small>Since ${je(t,g.now())}</small></span
            >${R(n,()=>We("This one"))}
          </li>`)}
    </ul>
    <div class="actions">
      ${P("Add a device",C(()=>ze(e.length,o)),{icon:"plus"})}
      ${R(e.length>1,()=>P("Sign out the others",C(Ve)))}
    </div>
    <p class="quiet">
      Your device link brings you back in any browser. Keep it secret: whoever has it is you.
    </p>
    ${P("Copy device link",Fe,{icon:"link"})}`;async function ze(e,o){let{code:a,expires_at:t,link:n,qr:r}=await g.request("pair.new",{site:te("")});o.throwIfAborted();let s=(n??te("/profile")).replace(/^\w+:\/\/|#.*/g,""),l=Ue("Add a device",d`<p>
        Scan this with the other device, or open <strong class="address">${s}</strong> there and type the
        code.
      </p>
      ${Ge(r)}
      <p class="pairing-code">${a}</p>
      <p class="quiet">It works once, for ten minutes. Whoever uses it plays as you.</p>`),m=c=>{l.open&&ne(c),l.close()},u=setTimeout(()=>m("that code has expired"),t-g.now()),f=new AbortController;l.addEventListener("close",()=>{clearTimeout(u),f.abort()});let i=async()=>(await j(o)).length>e&&m("device added");g.on("player",()=>i().catch(()=>{}),f.signal)}function Ge(e){let o=e.length+2*U,a=e.flatMap((t,n)=>[...t.matchAll(/1+/g)].map(({0:r,index:s})=>`M${s} ${n+.5}h${r.length}`));return d`<svg
    class="qr"
    role="img"
    aria-label="QR code"
    viewBox="${-U} ${-U} ${o} ${o}"
  >
    ${Me`<path d=${a.join("")} />`}
  </svg>`}async function Ve(){let e=d`<p>
    Their device links stop working too. This device's own link still works, for whoever has it.
  </p>`;await ae("Sign out the others?",e,"Sign out",o=>g.insist("devices.clear",{},o)),await re(),ne("your other devices are signed out")}function Je(e){async function o(){let a=d`<p>
      To play as ${oe(e.player)} here again, you will need a code or a device link.
    </p>`;await ae("Remove from this device?",a,"Remove",()=>I(e.player)),await re()}return d`<li>
    <span class="what"><strong>${oe(e.player)}</strong><small>Played here before</small></span>
    ${P("Switch back",C(()=>ee(e)))}
    ${P("Remove",C(o),{icon:"close",class:"icon-only"})}
  </li>`}import{form as Qe}from"./main.js";import{field as He,html as Ke,panel as Xe}from"./main.js";import{toast as Ze}from"./main.js";import{showPage as et}from"./main.js";import{connection as tt}from"./main.js";import{asPlayer as ot}from"./main.js";function E(e){let o=Ke`<input
    name="name"
    required
    autocomplete="nickname"
    dir="auto"
    value=${e?.name??""}
  />`,a=async t=>{tt.player=t.player,await et(),Ze("name saved")};return Xe("Name",Qe(He("Shown in standings and races",o),"Save name",(t,{name:n})=>ot("rename",{name:n},t),a))}import{challengeList as at}from"./leaderboards.js";import{figures as nt,gameList as rt,grid as it,heading as le,playerName as st,tag as ie}from"./main.js";import{seasonsPanels as ct}from"./leaderboards.js";import{serially as lt}from"./main.js";import{count as se,duration as mt}from"./main.js";import{button as pt,html as h,link as me,panel as S,render as pe,when as L}from"./main.js";import{complain as de}from"./main.js";import{remember as dt,setTitle as he}from"./main.js";import{loadStyle as ht}from"./main.js";import{connection as W}from"./main.js";import{get as M,getList as ut,getVariants as ft}from"./main.js";import{isMe as ce,keepCurrent as yt}from"./main.js";var v=20;async function wt({root:e,path:o,signal:a}){let t=/^#(token|pair)=/.test(location.hash)&&location.hash;t&&history.replaceState(null,"",location.pathname);let[n]=await Promise.all([ft(),ht("account")]);await W.ready();let r=o[1]??W.player?.id;r?await gt(r,n,e,a):(he("Profile"),pe(kt(a),e)),t&&q(t,a).catch(de)}async function gt(e,o,a,t){let n=`players/${encodeURIComponent(e)}`,r={resumable:v,history:v,...history.state?.shown},s=0,l=[],m=lt(async()=>{let[i,{challenges:c},k]=await Promise.all([M(`${n}?limit=${v+1}`,t),M(`players/${encodeURIComponent(e)}/challengers?limit=${v}`,t),M(`players/${encodeURIComponent(e)}/seasons`,t)]);for(let p of["resumable","history"]){let ue=fe=>fe.id;r[p]>v&&(i[p]=await ut(n,{field:p,key:ue,count:r[p]+1},t))}ce(i)&&(l=await j(t)),he(i.name);let y=(p=s)=>pe(f(i,c,ct(k,s=p,y)),a);y()});function u(i,c){let k=()=>{r[c]+=v,dt({shown:r}),m().catch(de)};return[rt(i[c].slice(0,r[c]),o,"variant","No finished games to show."),L(i[c].length>r[c],()=>pt("Show more",k))]}function f(i,c,k){let y=ce(i),p=[S("Statistics",bt(i,o)),k,L(y&&i.resumable.length,()=>S("Games to resume",u(i,"resumable"))),L(c.length,()=>S("Latest challengers",at(c,"",o))),S("History",u(i,"history"))];return h`<div class="page">
      ${le(y?"Your profile":"Player",st(i),me(`/tv/${i.id}`,y?"Your TV channel":"Follow on TV"),$t(i))}
      ${y?vt([E(i),B(l,t),J(i,t)],p):h`<div class="stack">${p}</div>`}
    </div>`}await yt(e,m,t)}var vt=(e,o)=>h`<div class="columns">
    <div class="aside">${e}</div>
    <div>${o}</div>
  </div>`;function kt(e){let{refusal:o}=W,[a,t,n]=o?o.code==="forbidden"?["Banned","The host has banned this player","You can still watch. Your games are kept, and come back here if the ban is lifted."]:["Signed out","The server no longer accepts this device's token","Unless the player has been deleted, your games come back with a code from another device, a current device link, or a new token from the host. Starting a game makes you a new player."]:["Welcome","No games yet","There is no sign-up. Start any game and you are a player, with your statistics kept here."];return h`<div class="page">
    ${le("Your profile",a,null,null)}
    <div class="columns">
      <div>${S(t,h`<p>${n}</p>`,N())}</div>
      <div>${L(!o,()=>E(null))}${B([],e)}</div>
    </div>
  </div>`}function $t({streak:e,statistics:o}){let a=t=>Object.values(o).reduce((n,r)=>n+r[t]+r.hinted[t],0);return nt([["Played",a("played")],["Won",a("won")],["Streak",se(e.current,"day")],["Best streak",se(e.best,"day")]])}function bt(e,o){let a=(n,{played:r,won:s,fewest_moves:l,best_ms:m},u)=>{let f=m===null?"–":mt(m),i=[r,s,l??"–",u?[f," ",me(`/challenge/${u}`,"Race")]:f];return r?[h`<tr>
            <th scope="row">${n}</th>
            ${i.map(c=>h`<td>${c}</td>`)}
          </tr>`]:[]},t=Object.entries(e.statistics).flatMap(([n,r])=>[...a(o[n].name,r,e.best_games[n]),...a([o[n].name,ie("with hints")],r.hinted)]);for(let[n,r]of Object.entries(e.shared))t.push(...a([o[n].name,ie("shared")],r));return t.length?it(["Game","Played","Won","Fewest moves","Best time"],t):h`<p class="empty">Nothing to count yet.</p>`}export{wt as show};
